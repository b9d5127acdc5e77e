package io.jobfit.contract;

/** The names of the files that the sampler and the command around it share in a local folder. */
public final class SampleReport {
  /** From the command: the sampler's settings, as Java properties. */
  public static final String SETTINGS = "settings.properties";

  /** From the sampler: why there is no sample. */
  public static final String FAILURE = "failure";

  /** From the sampler: the id of the job, once it has succeeded. */
  public static final String JOB = "job";

  /** From the sampler: a folder with the job's history and conf, if it could reach both. */
  public static final String HISTORY = "history";

  /** From the sampler: the folder where the history server keeps what it has taken in. */
  public static final String DONE_FOLDER = "done-folder";

  private SampleReport() {}
}
