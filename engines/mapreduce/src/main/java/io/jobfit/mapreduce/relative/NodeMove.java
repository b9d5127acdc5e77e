package io.jobfit.mapreduce.relative;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.whatif.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's move to a node type.
 *
 * @param target null when it stays on the nodes that it ran on
 * @param assumed what the answer takes for granted, a sentence each
 */
public record NodeMove(
    @Nullable ClusterSpec target,
    NodeSpeedRatio speedRatio,
    EvidenceLevel evidence,
    List<String> assumed) {
  public static final NodeMove NONE =
      new NodeMove(null, NodeSpeedRatio.same(), EvidenceLevel.OWN_RUNS, List.of());

  /** The question, asked on these nodes. */
  public Question ask(Question question, @Nullable Integer nodes) {
    return new Question(
        question.changes(),
        question.inputScale(),
        target,
        nodes,
        question.statistics(),
        speedRatio);
  }
}
