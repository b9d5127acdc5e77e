package io.jobfit.contract;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Sqoop, DistCp and their like give every job the same classes and much the same name. Only what
 * such a job reads and writes tells it from the others.
 */
final class ToolJob {
  private static final Pattern TOOL =
      Pattern.compile(
          "(?:org\\.apache|com\\.cloudera)\\.sqoop\\..*|org\\.apache\\.hadoop\\.tools\\..*"
              + "|org\\.apache\\.(?:hadoop\\.hbase|phoenix)\\..*|com\\.amazon\\..*s3distcp\\..*");

  /** Folders that a tool makes up for one run. */
  private static final Pattern SCRATCH =
      Pattern.compile("/\\.staging/|_distcp|_sqoop|/tmp/[0-9a-f-]{36}");

  /** Each row has the spellings of one key. */
  private static final String[][] PLACES = {
    {"mapreduce.jdbc.url", "mapred.jdbc.url"},
    {"mapreduce.jdbc.input.table.name", "mapred.jdbc.input.table.name"},
    {"mapreduce.jdbc.output.table.name", "mapred.jdbc.output.table.name"},
    {"sqoop.mapreduce.export.table.name"},
    {"hbase.mapreduce.inputtable"},
    {"hbase.mapred.outputtable"},
    {"distcp.target.final.path", "distcp.dest.path", "distcp.target.work.path"},
    {"s3DistCp.copyfiles.srcDir"},
    {"s3DistCp.copyfiles.destDir"},
    {"mapreduce.input.fileinputformat.inputdir", "mapred.input.dir"},
    {"mapreduce.output.fileoutputformat.outputdir", "mapred.output.dir"}
  };

  private ToolJob() {}

  /** What the job reads and writes, without dates, ids and secrets. Empty for any other job. */
  static String data(String mapper, JobFacts facts) {
    if (!TOOL.matcher(mapper).matches()) {
      return "";
    }
    Set<String> data = new LinkedHashSet<>();
    for (String[] keys : PLACES) {
      for (String place : facts.first(keys).split(",", -1)) {
        if (!place.isEmpty() && !SCRATCH.matcher(place).find()) {
          data.add(keys[0] + "=" + Names.withoutDatesAndIds(UserText.maskPath(place)));
        }
      }
    }
    String query = facts.first("mapreduce.jdbc.input.query", "mapred.jdbc.input.query");
    if (!query.isEmpty()) {
      data.add(new HiveQuery(query).shape());
    }
    return String.join("\n", data);
  }
}
