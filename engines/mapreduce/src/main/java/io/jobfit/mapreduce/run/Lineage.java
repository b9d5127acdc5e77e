package io.jobfit.mapreduce.run;

import io.jobfit.core.run.Submitter;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which recurring job a run belongs to.
 *
 * @param family the key that all runs of the job share
 * @param script the key that all stages of a Hive query or Pig script share; null for other jobs
 * @param stage the stage's name within its script, such as {@code Stage-1}
 * @param execution shared by the stages of one execution of the script, and by no others
 * @param nextStages the stages that wait directly for this one; null when the history does not say
 * @param keyParts the hashed parts that the keys were made from, by name, and a script's terms
 */
public record Lineage(
    Submitter submitter,
    String family,
    @Nullable String script,
    @Nullable String stage,
    @Nullable String execution,
    @Nullable List<String> nextStages,
    Set<Trait> traits,
    Map<String, String> keyParts)
    implements Serializable {

  /** What a query's text and a stage's paths say about the plan. Neither is itself kept. */
  public enum Trait {
    /** The outermost query has an {@code ORDER BY}, or a total over all rows. */
    ORDERED,
    /** A subquery has one of those, or a {@code LIMIT}. Windows do not count. */
    ORDERED_INSIDE,
    /** A {@code SORT BY}, {@code CLUSTER BY} or script, whose result is only per reducer. */
    PER_REDUCER,
    /** An {@code INSERT}, {@code CREATE TABLE AS}, {@code MERGE}, {@code UPDATE} or delete. */
    WRITES_TABLE,
    /** The stage reads what an earlier one left in the engine's scratch folder. */
    READS_STAGE,
    /** A Pig stage that writes only to the scratch folder, so that another must follow. */
    FEEDS_STAGE,
    /** It writes partitions that its data names. */
    DYNAMIC_PARTITIONS,
    /** A {@code TABLESAMPLE} or a seeded random number, each of which starts anew in every task. */
    SAMPLES,
    /** Its tasks start other programs: {@code TRANSFORM}, Pig's {@code STREAM}, or Pipes. */
    CHILD_PROCESSES
  }

  public Lineage {
    nextStages = nextStages == null ? null : List.copyOf(nextStages);
    traits = Set.copyOf(traits);
    keyParts = Collections.unmodifiableMap(new TreeMap<>(keyParts));
  }
}
