package io.jobfit.mapreduce.code;

import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The map or reduce function of one class. A combiner's is a reduce function.
 *
 * @param graph null if there is a problem
 * @param keyType the class of the keys that it takes; empty if its signature does not say
 * @param valueType the same for a map function's values
 * @param problem why it has no graph, or else empty
 */
public record UserFunction(
    String className,
    TaskType role,
    @Nullable FlowGraph graph,
    String keyType,
    String valueType,
    String problem)
    implements Serializable {
  public static UserFunction unread(String className, TaskType role, String problem) {
    return new UserFunction(className, role, null, "", "", problem);
  }
}
