package io.jobfit.mapreduce.code;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What was found in one jar.
 *
 * @param hash of its content
 * @param path where it was first seen
 * @param problems what could not be read and belongs to no function
 */
public record JarCode(
    String hash, String path, long modifiedMs, List<UserFunction> functions, List<String> problems)
    implements Serializable {
  public JarCode {
    path = UserText.maskPath(path);
    functions = List.copyOf(functions);
    problems = List.copyOf(problems);
  }

  public JarCode withFunctions(List<UserFunction> others) {
    return new JarCode(hash, path, modifiedMs, others, problems);
  }

  /** A line for everything that has no graph, with the reason. */
  public List<String> allProblems() {
    return Stream.concat(
            problems.stream(),
            functions.stream()
                .filter(function -> function.graph() == null)
                .map(function -> function.className() + ": " + function.problem()))
        .toList();
  }
}
