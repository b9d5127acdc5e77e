package io.jobfit.tez.run;

/** What a DAG's history shows that limits its advice. */
public enum QueryTrait {
  /** Its plan has its settings. Otherwise only those that its session started with are known. */
  OWN_SETTINGS_SHOWN,
  /** Its container or its JVM's options are not its session's. */
  SETS_ITS_CONTAINER,
  /** It is not Hive's, or its plan lacks the query. */
  NO_QUERY,
  /** Its query ran other DAGs too. */
  SEVERAL_DAGS,
  LLAP,
  EVENTS_MISSING,
  /** Some task may hold a whole input in its heap. */
  MAP_JOIN,
  STARTS_PROCESSES,
  SAMPLES,
  DYNAMIC_PARTITIONS
}
