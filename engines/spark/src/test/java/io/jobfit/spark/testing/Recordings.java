package io.jobfit.spark.testing;

import io.jobfit.spark.run.SparkRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The project's own real runs of Spark 3.5 and 4, on generated data. */
public final class Recordings {
  private static final Path RESOURCES =
      Path.of(System.getProperty("jobfit.root"), "test-resources");
  public static final Path SAMPLE = RESOURCES.resolve("history/spark-events");
  private static final Map<String, byte[]> FILES = new TreeMap<>();

  private Recordings() {}

  /** The files under a folder of the archive, by their path. */
  public static synchronized Map<String, byte[]> files(String folder) throws IOException {
    if (FILES.isEmpty()) {
      Logs.each(RESOURCES.resolve("spark.tar.xz"), FILES::put);
    }
    Map<String, byte[]> some = new TreeMap<>(FILES);
    some.keySet().removeIf(path -> !path.startsWith(folder + "/"));
    return some;
  }

  public static List<SparkRun> runs(String folder) throws IOException {
    return Logs.runs(Logs.read(files(folder)).values());
  }
}
