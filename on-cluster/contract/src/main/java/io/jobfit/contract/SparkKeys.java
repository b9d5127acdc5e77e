package io.jobfit.contract;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Says which recurring Spark application this is. A family needs the log, since code may set the
 * name and only the log shows the work. So each run also has a key of its submission, which leads
 * to the family of the earlier runs that have it. Nothing that jobfit tunes goes into either.
 */
public final class SparkKeys {
  /** The stamp by which a submitter passes on the {@link #submission} key that it computed. */
  public static final String SUBMISSION = "jobfit.submission";

  /** The options of {@code spark-submit} that beat a setting, by the setting's key. */
  public static final Map<String, String> OPTIONS = options();

  /** JVM options are never kept. */
  public static final List<String> JVM_OPTIONS =
      Collections.unmodifiableList(
          Arrays.asList(
              "spark.executor.extraJavaOptions",
              "spark.executor.defaultJavaOptions",
              "spark.driver.extraJavaOptions",
              "spark.driver.defaultJavaOptions"));

  private static final Pattern SCRIPT =
      Pattern.compile("(?i).*\\.(?:py|r)|(?:pyspark|sparkr)-shell");
  private static final int MOST_ARGUMENT_CHARS = 20_000;

  private SparkKeys() {}

  private static Map<String, String> options() {
    Map<String, String> options = new TreeMap<>();
    options.put("spark.executor.instances", "--num-executors");
    options.put("spark.executor.cores", "--executor-cores");
    options.put("spark.executor.memory", "--executor-memory");
    options.put("spark.driver.memory", "--driver-memory");
    options.put("spark.cores.max", "--total-executor-cores");
    return Collections.unmodifiableMap(options);
  }

  /** One of jobfit's own keys, as {@code spark-submit} passes it on. */
  public static String prefixed(String key) {
    return "spark." + key;
  }

  /** Whether its primary resource names a program, and not its main class. */
  public static boolean isScripted(String mainClass, String resource) {
    return mainClass.isEmpty() || SCRIPT.matcher(resource).matches();
  }

  /** A script, whatever its folder and any date in its name. */
  public static String script(String path) {
    return withoutDatesAndIds(path.substring(path.lastIndexOf('/') + 1));
  }

  /** Masked, in lower case, and with {@code #} for each date, time and id. */
  public static String withoutDatesAndIds(String text) {
    return Names.withoutDatesAndIds(UserText.mask(text));
  }

  /**
   * From what {@code spark-submit} is given.
   *
   * @param program the {@link #script} of a file of Python, R or SQL, or the main class, or else
   *     the script of the jar
   * @param arguments the program's own, joined by spaces
   */
  public static String submission(String user, String program, String arguments) {
    String words = arguments.trim().replaceAll("\\s+", " ");
    String steady =
        withoutDatesAndIds(words.substring(0, Math.min(words.length(), MOST_ARGUMENT_CHARS)));
    return Hashes.of(String.join("\n", "spark", user, program, steady));
  }

  /**
   * The key that all runs share. The engine is in its hash, so no job of another engine has it.
   *
   * @param shape stands for the first real work that the application did
   */
  public static String family(String user, String name, String program, String shape) {
    String steady = withoutDatesAndIds(name);
    return Names.slug(steady)
        + "-"
        + Hashes.of(String.join("\n", "spark", user, steady, program, shape));
  }

  /** Whether a family could be that of an application with this name. */
  public static boolean isNamed(String family, String name) {
    return family
        .substring(0, Math.max(0, family.lastIndexOf('-')))
        .equals(Names.slug(withoutDatesAndIds(name)));
  }
}
