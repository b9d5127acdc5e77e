package io.jobfit.publish.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.publish.PublishStep;
import io.jobfit.publish.folder.Folder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes {@code report.html}: one file with the page, its libraries and the published tables. */
public final class ReportPage {

  private static final String INCLUDE = "@include ";

  /** The page's modules become one script, in which they see each other anyway. */
  private static final Pattern LEFT_OUT =
      Pattern.compile("(?m)^import [^;]*;\n|^//# sourceMappingURL=.*");

  private ReportPage() {}

  /** To be run on an executor, once the tables are in the folder. */
  public static void write(Folder folder, long publishedMs) throws IOException {
    Folder.Draft draft = folder.draft(PublishStep.REPORT);
    try (OutputStream out = new BufferedOutputStream(draft.out())) {
      for (String line : resource("page.html").lines().toList()) {
        if (line.equals("@tables")) {
          // Base64 has no character that could end the element, whatever a job is called.
          try (OutputStream packed =
              new GZIPOutputStream(
                  Base64.getEncoder().wrap(CloseShieldOutputStream.wrap(out)), 1 << 16)) {
            ReportTables.write(folder, publishedMs, packed);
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
