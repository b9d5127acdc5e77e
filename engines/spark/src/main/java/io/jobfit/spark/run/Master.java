package io.jobfit.spark.run;

/** What gave an application its executors. */
public enum Master {
  /** The driver ran the tasks itself. */
  LOCAL,
  STANDALONE,
  YARN,
  KUBERNETES,
  MESOS,
  UNKNOWN;

  /** From {@code spark.master}. */
  public static Master of(String url) {
    if (url.startsWith("spark://") || url.startsWith("local-cluster")) {
      return STANDALONE;
    }
    if (url.startsWith("local")) {
      return LOCAL;
    }
    if (url.startsWith("yarn")) {
      return YARN;
    }
    return url.startsWith("k8s:") ? KUBERNETES : url.startsWith("mesos:") ? MESOS : UNKNOWN;
  }

  /**
   * Whether {@code spark.cores.max} decides the number of executors, and not {@code
   * spark.executor.instances}.
   */
  public boolean takesTotalCores() {
    return this == STANDALONE || this == MESOS;
  }
}
