package io.jobfit.contract;

/** Configuration keys by which jobfit marks the jobs that it has had a hand in. */
public final class Stamps {
  /** Why a job was run. A job without this key is production work. */
  public static final String PURPOSE = "jobfit.purpose";

  /** A {@link #PURPOSE}: the job was cut down to a sample of its input. */
  public static final String SAMPLE = "sample";

  /** A {@link #PURPOSE}: the job was run to train a model. */
  public static final String BENCHMARK = "benchmark";

  private Stamps() {}
}
