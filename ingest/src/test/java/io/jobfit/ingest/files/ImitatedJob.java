package io.jobfit.ingest.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A Hadoop 0.20 job with Starfish's traces, imitated from a description of the format: Starfish
 * wrote none of this. Maps 0 and 1 read orders and map 2 items; tasks 3 and 4 are cleanup and
 * setup.
 */
public final class ImitatedJob {
  public static final String ID = "job_201102030405_0007";

  private static final String SPILL =
      lines(
          "SPILL",
          "SORT_AND_SPILL 3000000, QUICK_SORT 512000, SORT_COUNT 1024, COMBINE 1136640, WRITE"
              + " 112640, COMPRESS 0, UNCOMPRESS_BYTE_COUNT 5632, COMPRESS_BYTE_COUNT 5632");
  private static final String FETCH =
      lines(
          "SHUFFLE",
          "UNCOMPRESS_BYTE_COUNT 11264, COMPRESS_BYTE_COUNT 11264, COPY_MAP_DATA 337920, UNCOMPRESS"
              + " 0");
  static final String END = lines("TASK", "TOTAL_RUN 1000000000");

  static final String REDUCER =
      FETCH.repeat(3)
          + lines(
              "SORT",
              "MERGE_MAP_DATA 90000, READ_WRITE 0, READ_WRITE_COUNT 0, UNCOMPRESS 0, COMPRESS 0")
          + lines(
              "REDUCE",
              "STARTUP_MEM 7000000, SETUP 1000000, SETUP_MEM 0, CLEANUP 5000, CLEANUP_MEM 0,"
                  + " TOTAL_RUN 10000000, READ 600000, UNCOMPRESS 0, REDUCE 8080000, WRITE 400000,"
                  + " COMPRESS 0, KEY_BYTE_COUNT 6000, VALUE_BYTE_COUNT 3000, REDUCE_MEM 15360,"
                  + " WRITE 100000, COMPRESS 0")
          + END;

  private final Path folder;

  public ImitatedJob(Path folder) {
    this.folder = folder;
  }

  static String lines(String phase, String pairs) {
    return Arrays.stream(pairs.split(", ", -1))
        .map(pair -> phase + "\t" + pair.replace(' ', '\t') + "\n")
        .collect(Collectors.joining());
  }

  /** A map with two spills, whose function takes so long for each of its 1,000 records. */
  static String map(String path, long nanosPerRecord) {
    long function = 10_000_000 + 1000 * nanosPerRecord;
    return lines("MAP", path + " 0, STARTUP_MEM 9000000")
        + SPILL
        + lines(
            "MAP",
            "SETUP 2000000, SETUP_MEM 4096, CLEANUP 1000000, CLEANUP_MEM -80000000, TOTAL_RUN "
                + (function + 14_000_000)
                + ", READ 6000000, UNCOMPRESS 0, KEY_BYTE_COUNT 8000, VALUE_BYTE_COUNT 99000, MAP "
                + function
                + ", WRITE 10000000, COMPRESS 0, PARTITION_OUTPUT 204800, SERIALIZE_OUTPUT 614400,"
                + " MAP_MEM 64000")
        + SPILL
        + lines(
            "MERGE",
            "TOTAL_MERGE 384000, READ_WRITE 281600, READ_WRITE_COUNT 1, UNCOMPRESS 0, COMPRESS 0")
        + lines("MAP", "WRITE 0, COMPRESS 0, KEY_BYTE_COUNT 0, VALUE_BYTE_COUNT 0")
        + END;
  }

  public Path trace(String task) {
    return folder.resolve("task_profiles/attempt_201102030405_0007_" + task + "_0.profile");
  }

  /** Writes six traces. */
  public ImitatedJob withTraces() throws IOException {
    Files.createDirectories(folder.resolve("task_profiles"));
    Files.writeString(
        trace("m_000000"), map("hdfs://nn:50001/data/orders/day1/part-00000", 40_000));
    Files.writeString(
        trace("m_000001"), map("hdfs://nn:50001/data/orders/day2/part-00000", 40_000));
    Files.writeString(trace("m_000002"), map("hdfs://nn:50001/data/items.tbl", 7000));
    Files.writeString(trace("m_000003"), END);
    Files.writeString(trace("m_000004"), END);
    Files.writeString(trace("r_000000"), REDUCER);
    return this;
  }

  /** Writes a history and its configuration. */
  public ImitatedJob withHistory() throws IOException {
    return withHistory(1, "");
  }

  /** The same, with this many reducers, and with these counter groups added to map 0's. */
  ImitatedJob withHistory(int reducers, String groups) throws IOException {
    String map =
        reducers == 0
            ? counters(
                "MAP_INPUT_RECORDS 1000, MAP_OUTPUT_RECORDS 500",
                "HDFS_BYTES_READ 100000, HDFS_BYTES_WRITTEN 10000")
            : counters(
                "MAP_INPUT_RECORDS 1000, MAP_OUTPUT_RECORDS 2048, MAP_OUTPUT_BYTES 40960,"
                    + " COMBINE_INPUT_RECORDS 2048, COMBINE_OUTPUT_RECORDS 512, SPILLED_RECORDS"
                    + " 1024",
                "HDFS_BYTES_READ 100000, FILE_BYTES_READ 11264, FILE_BYTES_WRITTEN 22528");
    String reduce =
        counters(
            "REDUCE_INPUT_RECORDS 1536, REDUCE_INPUT_GROUPS 512, REDUCE_OUTPUT_RECORDS 512,"
                + " REDUCE_SHUFFLE_BYTES 22528",
            "HDFS_BYTES_WRITTEN 10000");
    String job = "Job JOBID=\"" + ID + "\" ";
    Path history = Files.createDirectories(folder.resolve("history"));
    Files.writeString(
        history.resolve("master_1296700000000_" + ID + "_root_join"),
        "Meta VERSION=\"1\" .\n"
            + job
            + "JOBNAME=\"join\" USER=\"root\" SUBMIT_TIME=\"1000\" .\n"
            + job
            + "LAUNCH_TIME=\"2000\" TOTAL_MAPS=\"3\" TOTAL_REDUCES=\""
            + reducers
            + "\" JOB_STATUS=\"PREP\" .\n"
            + attempt("SETUP", "m_000004", 3000, "")
            + attempt("MAP", "m_000000", 7000, map + groups)
            + attempt("MAP", "m_000001", 7000, map)
            + attempt("MAP", "m_000002", 7000, map)
            + (reducers == 0 ? "" : attempt("REDUCE", "r_000000", 11_000, reduce))
            + attempt("CLEANUP", "m_000003", 15_000, "")
            + job
            + "FINISH_TIME=\"19000\" JOB_STATUS=\"SUCCESS\" .\n");
    Files.writeString(
        history.resolve("master_1296700000000_" + ID + "_conf.xml"),
        "<configuration><property><name>mapred.input.dir</name><value>hdfs://nn:50001/data/orders/day*,hdfs://nn:50001/data/items.tbl</value></property></configuration>");
    return this;
  }

  private static String attempt(String type, String task, long startMs, String counters) {
    return "%sAttempt TASK_TYPE=\"%s\" TASK_ATTEMPT_ID=\"attempt_201102030405_0007_%s_0\" START_TIME=\"%d\" TASK_STATUS=\"SUCCESS\" FINISH_TIME=\"%d\" HOSTNAME=\"h1\" COUNTERS=\"%s\" .\n"
        .formatted(
            task.startsWith("m") ? "Map" : "Reduce", type, task, startMs, startMs + 3000, counters);
  }

  private static String counters(String ofTask, String ofFiles) {
    return group("org.apache.hadoop.mapred.Task$Counter", ofTask)
        + group("FileSystemCounters", ofFiles);
  }

  static String group(String name, String pairs) {
    return Arrays.stream(pairs.split(", ", -1))
        .map(pair -> "[(" + pair.replace(" ", ")(shown)(") + ")]")
        .collect(Collectors.joining("", "{(" + name.replace(".", "\\.") + ")(shown)", "}"));
  }
}
