package io.jobfit.ingest.files;

import io.jobfit.core.run.Lineage.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads from a Hive query's words what its plan must keep. */
final class QueryTraits {
  private static final Set<String> WRITING = Set.of("create", "merge", "update", "delete");
  private static final Set<String> QUERYING = Set.of("select", "from");

  private QueryTraits() {}

  static Set<Trait> of(List<String> tokens) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (!tokens.isEmpty() && WRITING.contains(tokens.get(0))) {
      traits.add(Trait.WRITES_TABLE);
    }
    // For each open bracket, whether it holds a query. A window or an aggregate's order does not.
    Deque<Boolean> brackets = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      String next = i + 1 < tokens.size() ? tokens.get(i + 1) : "";
      boolean orders = token.equals("order") && next.equals("by");
      if (token.equals("(")) {
        brackets.push(next.equals("("));
      } else if (token.equals(")")) {
        brackets.poll();
      } else if (brackets.isEmpty()) {
        if (orders) {
          traits.add(Trait.ORDERED);
        } else if (token.equals("insert") && (next.equals("into") || next.equals("overwrite"))) {
          traits.add(Trait.WRITES_TABLE);
        }
      } else if (QUERYING.contains(token)) {
        brackets.pop();
        brackets.push(true);
      } else if (brackets.element() && (orders || (token.equals("limit") && next.equals("?")))) {
        traits.add(Trait.ORDERED_INSIDE);
      }
    }
    return traits;
  }
}
