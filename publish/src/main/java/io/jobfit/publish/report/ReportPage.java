package io.jobfit.publish.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.engine.Engines;
import io.jobfit.publish.PublishStep;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.report.ReportLine.Slot;
import io.jobfit.store.row.Manifest;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Serializable;
import java.io.Writer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Writes {@code report.html}, and one like it for each team: one file with the page, its libraries
 * and its data.
 */
public final class ReportPage {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final String INCLUDE = "@include ";
  private static final int MOST_FILES = 5000;

  /** The page's modules become one script, in which they see each other anyway. */
  private static final Pattern LEFT_OUT =
      Pattern.compile("(?m)^import [^;]*;\n|^//# sourceMappingURL=.*");

  /** One file, and the JSON that its page starts from. */
  private record Report(String file, String about) implements Serializable {}

  /** Sends each report's lines to a task of its own. */
  private static final class ByReport extends Partitioner {
    private static final long serialVersionUID = 1L;
    private final int reports;

    ByReport(int reports) {
      this.reports = reports;
    }

    @Override
    public int numPartitions() {
      return reports;
    }

    @Override
    public int getPartition(Object key) {
      return ((Slot) key).report();
    }
  }

  private ReportPage() {}

  /** Writes the pages on the executors. */
  public static void write(
      Folder folder, Instant published, Manifest manifest, Engines engines, ReportTables tables)
      throws IOException {
    LocalDate firstDayOfJobs = tables.firstDayOfJobs();
    ObjectNode about = about(published, firstDayOfJobs, engines);
    List<String> teams = tables.accounts().teams().all().stream().map(Teams.Team::name).toList();
    for (String cluster : manifest.clusters().keySet()) {
      about.withObject("/weights").put(cluster, tables.accounts().weight(cluster));
      about.withObject("/usd_per_gb_hour").put(cluster, tables.accounts().usd(cluster, 1.0));
    }
    List<Report> reports = new ArrayList<>();
    reports.add(
        new Report(
            PublishStep.REPORT,
            about.deepCopy().set("files", JSON.valueToTree(manifest.files())).toString()));
    teams.forEach(
        team ->
            reports.add(
                new Report(
                    "teams/" + team + ".html", about.deepCopy().put("team", team).toString())));
    slots(tables.lines(firstDayOfJobs), tables, teams)
        .repartitionAndSortWithinPartitions(new ByReport(reports.size()))
        .mapPartitionsWithIndex(
            (index, lines) -> {
              writePage(folder, reports.get(index), Iterators.peekingIterator(lines));
              return List.of(index).iterator();
            },
            false)
        .count();
  }

  private static ObjectNode about(Instant published, LocalDate firstDayOfJobs, Engines engines) {
    ObjectNode about =
        JSON.createObjectNode()
            .put("published_ms", published.toEpochMilli())
            .put("first_day_of_jobs", firstDayOfJobs.toString());
    ReportSection.ALL.forEach(
        section ->
            section.columns().forEach(about.withObject("/columns").putArray(section.table())::add));
    engines
        .all()
        .forEach(
            engine ->
                about
                    .withObject("/site_files")
                    .put(engine.name(), engine.siteDefaults().fileName()));
    return about;
  }

  /**
   * Every line is in the first report. One that is about a team's job or spend is in that team's
   * too.
   */
  private static JavaPairRDD<Slot, String> slots(
      JavaRDD<ReportLine> lines, ReportTables tables, List<String> teams) {
    if (teams.isEmpty()) {
      return lines.mapToPair(line -> line.in(0));
    }
    JavaPairRDD<String, String> owners = tables.owners();
    return lines
        .keyBy(line -> Objects.requireNonNullElse(line.job(), line.json()))
        .leftOuterJoin(owners, Math.max(1, owners.getNumPartitions()))
        .values()
        .flatMapToPair(
            both -> {
              ReportLine line = both._1();
              int own =
                  1 + teams.indexOf(Objects.requireNonNullElse(line.team(), both._2().or("")));
              return (own == 0 ? List.of(line.in(0)) : List.of(line.in(0), line.in(own)))
                  .iterator();
            });
  }

  private static void writePage(
      Folder folder, Report report, PeekingIterator<Tuple2<Slot, String>> lines)
      throws IOException {
    Folder.Draft draft = folder.draft(report.file());
    try (OutputStream out = new BufferedOutputStream(draft.out())) {
      for (String line : resource("page.html").lines().toList()) {
        if (line.equals("@about")) {
          try (Writer json = packing(out)) {
            json.write(report.about());
          }
        } else if (line.equals("@tables")) {
          for (int table = 0; table < ReportSection.ALL.size(); table++) {
            do {
              writeShard(out, table, lines);
            } while (lines.hasNext() && lines.peek()._1().table() == table);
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

  /** A table without rows has one empty shard. */
  private static void writeShard(
      OutputStream out, int table, PeekingIterator<Tuple2<Slot, String>> lines) throws IOException {
    String name = ReportSection.ALL.get(table).table();
    int shard =
        lines.hasNext() && lines.peek()._1().table() == table ? lines.peek()._1().shard() : 0;
    out.write(
        ("<script type=\"application/octet-stream\" data-table=\""
                + name
                + "\" data-shard=\""
                + shard
                + "\">")
            .getBytes(UTF_8));
    try (Writer json = packing(out)) {
      json.write('[');
      for (long row = 0;
          lines.hasNext()
              && lines.peek()._1().table() == table
              && lines.peek()._1().shard() == shard;
          row++) {
        String cells = lines.next()._2();
        if (row < MOST_FILES || !name.equals("files")) {
          json.write(row == 0 ? cells : "," + cells);
        }
      }
      json.write(']');
    }
    out.write("</script>\n".getBytes(UTF_8));
  }

  /** Base64 has no character that could end the element, whatever a job is called. */
  private static Writer packing(OutputStream out) throws IOException {
    return new BufferedWriter(
        new OutputStreamWriter(
            new GZIPOutputStream(
                Base64.getEncoder().wrap(CloseShieldOutputStream.wrap(out)), 1 << 16),
            UTF_8));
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
