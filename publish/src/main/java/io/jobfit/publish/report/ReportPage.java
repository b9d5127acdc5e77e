package io.jobfit.publish.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.publish.PublishStep;
import io.jobfit.publish.folder.Folder;
import io.jobfit.store.row.Manifest;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.api.java.JavaRDD;

/** Writes {@code report.html}: one file with the page, its libraries and the published tables. */
public final class ReportPage {

  private static final String INCLUDE = "@include ";

  /** The page's modules become one script, in which they see each other anyway. */
  private static final Pattern LEFT_OUT =
      Pattern.compile("(?m)^import [^;]*;\n|^//# sourceMappingURL=.*");

  private ReportPage() {}

  /** Writes the page on the executor that has the one partition of {@link ReportTables#lines}. */
  public static void write(
      Folder folder, Instant published, Manifest manifest, JavaRDD<String> lines)
      throws IOException {
    String about =
        ReportTables.JSON.writeValueAsString(
            Map.of("published_ms", published.toEpochMilli(), "files", manifest.files()));
    lines.foreachPartition(rows -> writePage(folder, about, rows));
  }

  private static void writePage(Folder folder, String about, Iterator<String> rows)
      throws IOException {
    Folder.Draft draft = folder.draft(PublishStep.REPORT);
    try (OutputStream out = new BufferedOutputStream(draft.out())) {
      for (String line : resource("page.html").lines().toList()) {
        if (line.equals("@tables")) {
          // Base64 has no character that could end the element, whatever a job is called.
          try (OutputStream packed =
              new BufferedOutputStream(
                  new GZIPOutputStream(
                      Base64.getEncoder().wrap(CloseShieldOutputStream.wrap(out)), 1 << 16))) {
            packed.write(about.getBytes(UTF_8));
            while (rows.hasNext()) {
              packed.write(("\n" + rows.next()).getBytes(UTF_8));
            }
          }
        } else {
          String text =
              line.startsWith(INCLUDE)
                  ? LEFT_OUT.matcher(resource(line.substring(INCLUDE.length()))).replaceAll("")
                  : line;
          out.write(text.getBytes(UTF_8));
        }
        out.write('\n');
      }
    }
    draft.commit();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = ReportPage.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IOException("The report's " + name + " is not on the class path.");
      }
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
