package io.jobfit.extract.code;

import io.jobfit.mapreduce.code.FlowGraph.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, in one of the places where it is run. Steps are equal only to themselves. */
final class FlowStep {
  /** Null for one that only moves locals about or jumps, which compilers do as they please. */
  final @Nullable NodeKind kind;

  final List<FlowStep> next = new ArrayList<>();

  FlowStep(@Nullable NodeKind kind) {
    this.kind = kind;
  }
}
