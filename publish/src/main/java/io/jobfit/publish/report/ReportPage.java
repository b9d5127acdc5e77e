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
import io.jobfit.publish.format.FileAssembly;
import io.jobfit.publish.format.FileAssembly.Piece;
import io.jobfit.publish.format.Prefix;
import io.jobfit.publish.format.SortedValues;
import io.jobfit.publish.format.Tasks;
import io.jobfit.store.row.Manifest;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Writes {@code report.html}, and one like it for each team: one file with the page, its libraries
 * and its data.
 */
public final class ReportPage {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final String INCLUDE = "@include ";

  /** The page's modules become one script, in which they see each other anyway. */
  private static final Pattern LEFT_OUT =
      Pattern.compile("(?m)^import [^;]*;\n|^//# sourceMappingURL=.*");

  /** One file, and the JSON that its page starts from. */
  private record Report(String file, String about) implements Serializable {}

  private ReportPage() {}

  /** Writes the pages on the executors. */
  public static void write(
      SparkSession spark,
      Folder folder,
      Instant published,
      Manifest manifest,
      Engines engines,
      ReportTables tables)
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
    FileAssembly.write(
        SortedValues.inGroups(spark, rows(tables.lines(firstDayOfJobs), tables, teams))
            .mapPartitions(ReportPage::shards),
        reports.size(),
        (number, shards) ->
            folder.write(
                reports.get(number).file(),
                out -> writePage(out, reports.get(number), Iterators.peekingIterator(shards))));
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
  private static JavaRDD<Row> rows(
      JavaRDD<ReportLine> lines, ReportTables tables, List<String> teams) {
    if (teams.isEmpty()) {
      return lines.map(line -> line.in(0));
    }
    JavaPairRDD<String, String> owners = tables.owners();
    return lines
        .keyBy(line -> Objects.requireNonNullElse(line.job(), line.json()))
        .leftOuterJoin(owners, Tasks.perStage(lines))
        .values()
        .flatMap(
            both -> {
              ReportLine line = both._1();
              int own =
                  1 + teams.indexOf(Objects.requireNonNullElse(line.team(), both._2().or("")));
              return (own == 0 ? List.of(line.in(0)) : List.of(line.in(0), line.in(own)))
                  .iterator();
            });
  }

  private static void writePage(OutputStream out, Report report, PeekingIterator<Piece> shards)
      throws IOException {
    for (String line : resource("page.html").lines().toList()) {
      if (line.equals("@about")) {
        try (OutputStream json = packing(out)) {
          json.write(report.about().getBytes(UTF_8));
        }
      } else if (line.equals("@tables")) {
        writeTables(out, shards);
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

  /** A table without rows has one empty shard. */
  private static void writeTables(OutputStream out, PeekingIterator<Piece> shards)
      throws IOException {
    for (int table = 0; table < ReportSection.ALL.size(); table++) {
      int first = table * ReportSection.SHARDS;
      Iterator<Piece> own =
          new Prefix<>(shards, shard -> shard.position() < first + (long) ReportSection.SHARDS);
      do {
        out.write(own.hasNext() ? own.next().bytes() : shard(first, Collections.emptyIterator()));
      } while (own.hasNext());
    }
  }

  private static Iterator<Piece> shards(Iterator<Row> sorted) throws IOException {
    List<Piece> shards = new ArrayList<>();
    for (PeekingIterator<Row> rows = Iterators.peekingIterator(sorted); rows.hasNext(); ) {
      long group = SortedValues.group(rows.peek());
      shards.add(
          new Piece(
              (int) (group >> Integer.SIZE),
              (int) group,
              shard((int) group, SortedValues.ofGroup(group, rows))));
    }
    return shards.iterator();
  }

  /** The element at this place in the page. */
  private static byte[] shard(int place, Iterator<Row> rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String table = ReportSection.ALL.get(place / ReportSection.SHARDS).table();
    out.writeBytes(
        ("<script type=\"application/octet-stream\" data-table=\""
                + table
                + "\" data-shard=\""
                + place % ReportSection.SHARDS
                + "\">")
            .getBytes(UTF_8));
    try (OutputStream json = packing(out)) {
      json.write('[');
      while (rows.hasNext()) {
        json.write(SortedValues.value(rows.next()));
        if (rows.hasNext()) {
          json.write(',');
        }
      }
      json.write(']');
    }
    out.writeBytes("</script>\n".getBytes(UTF_8));
    return out.toByteArray();
  }

  /** Base64 has no character that could end the element, whatever a job is called. */
  private static OutputStream packing(OutputStream out) throws IOException {
    return new BufferedOutputStream(
        new GZIPOutputStream(Base64.getEncoder().wrap(CloseShieldOutputStream.wrap(out)), 1 << 16));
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
