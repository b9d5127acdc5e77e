package io.jobfit.mapreduce.reader;

import io.jobfit.contract.HiveQuery;
import io.jobfit.mapreduce.run.Lineage.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads from a Hive query's words what its plan must keep. */
final class QueryTraits {
  private static final Set<String> WRITING = Set.of("create", "merge", "update", "delete");
  private static final Set<String> QUERYING = Set.of("select", "from");
  private static final Set<String> AGGREGATES =
      Set.of(
          "count",
          "sum",
          "min",
          "max",
          "avg",
          "percentile",
          "percentile_approx",
          "collect_set",
          "collect_list",
          "stddev",
          "variance");

  /** The whole query, or what one pair of brackets holds. */
  private static final class Level {
    boolean query;
    boolean orders;
    boolean groups;
    int aggregates;

    /** Hive gives one reducer to an order, and to a total over all rows. */
    boolean needsOneReducer() {
      return query && (orders || (aggregates > 0 && !groups));
    }
  }

  private QueryTraits() {}

  static Set<Trait> of(HiveQuery query) {
    List<String> tokens = query.tokens();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (!tokens.isEmpty() && WRITING.contains(tokens.get(0))) {
      traits.add(Trait.WRITES_TABLE);
    }
    if (query.startsProcesses()) {
      traits.add(Trait.CHILD_PROCESSES);
    }
    if (query.samples()) {
      traits.add(Trait.SAMPLES);
    }
    if (query.writesDynamicPartitions()) {
      traits.add(Trait.DYNAMIC_PARTITIONS);
    }
    Deque<Level> outer = new ArrayDeque<>();
    Level level = new Level();
    level.query = true;
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      String next = i + 1 < tokens.size() ? tokens.get(i + 1) : "";
      boolean by = next.equals("by");
      if (token.equals("(")) {
        outer.push(level);
        level = new Level();
        level.query = next.equals("(");
      } else if (token.equals(")") && !outer.isEmpty()) {
        if (level.needsOneReducer()) {
          traits.add(Trait.ORDERED_INSIDE);
        }
        level = outer.pop();
      } else if (outer.isEmpty()
          && token.equals("insert")
          && (next.equals("into") || next.equals("overwrite"))) {
        traits.add(Trait.WRITES_TABLE);
      } else if (level.query
          && ((token.equals("using") && next.equals("?"))
              || (by && (token.equals("sort") || token.equals("cluster"))))) {
        traits.add(Trait.PER_REDUCER);
      }
      // A window or an aggregate's own order is in brackets that hold no query.
      level.query |= QUERYING.contains(token);
      level.orders |=
          (by && token.equals("order"))
              || (!outer.isEmpty() && token.equals("limit") && next.equals("?"));
      level.groups |= by && token.equals("group");
      level.aggregates +=
          AGGREGATES.contains(token) && next.equals("(")
              ? 1
              : token.equals("over") && level.aggregates > 0 ? -1 : 0;
    }
    if (level.needsOneReducer()) {
      traits.add(outer.isEmpty() ? Trait.ORDERED : Trait.ORDERED_INSIDE);
    }
    return traits;
  }
}
