package io.jobfit.mapreduce.relative;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.sizing.Evidence;
import io.jobfit.mapreduce.cluster.Pace;
import io.jobfit.mapreduce.whatif.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's move to a node type.
 *
 * @param target null when it stays on the nodes that it ran on
 * @param assumed what the answer takes for granted, a sentence each
 */
public record Move(
    @Nullable ClusterSpec target, Pace pace, Evidence evidence, List<String> assumed) {
  public static final Move NONE = new Move(null, Pace.SAME, Evidence.OWN_RUNS, List.of());

  /** The question, asked on these nodes. */
  public Question ask(Question question, @Nullable Integer nodes) {
    return new Question(
        question.changes(), question.inputScale(), target, nodes, question.statistics(), pace);
  }
}
