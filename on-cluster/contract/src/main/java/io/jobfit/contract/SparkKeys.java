package io.jobfit.contract;

/**
 * Says which recurring Spark application this is. A family needs the log, since code may set the
 * name and only the log shows the work. So each run also has a key of its submission, which leads
 * to the family of the earlier runs that have it. Nothing that jobfit tunes goes into either.
 */
public final class SparkKeys {
  /** The stamp by which a submitter passes on the {@link #submission} key that it computed. */
  public static final String SUBMISSION = "jobfit.submission";

  private SparkKeys() {}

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
    return Hashes.of(
        String.join(
            "\n", "spark", user, program, withoutDatesAndIds(arguments.replaceAll("\\s+", " "))));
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
}
