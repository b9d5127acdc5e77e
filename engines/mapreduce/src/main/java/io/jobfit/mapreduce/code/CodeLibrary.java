package io.jobfit.mapreduce.code;

import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Links runs to functions by the name of the class, since history seldom keeps a job's jar. */
public final class CodeLibrary {
  public static final CodeLibrary NONE = new CodeLibrary(List.of());

  private final Map<String, List<JarVersion>> editions = new HashMap<>();

  private record JarVersion(long modifiedMs, UserFunction function) {}

  public CodeLibrary(Collection<JarCode> jars) {
    List<JarCode> oldestFirst = new ArrayList<>(jars);
    oldestFirst.sort(Comparator.comparingLong(JarCode::modifiedMs).thenComparing(JarCode::hash));
    for (JarCode jar : oldestFirst) {
      for (UserFunction function : jar.functions()) {
        editions
            .computeIfAbsent(function.role() + function.className(), unused -> new ArrayList<>())
            .add(new JarVersion(jar.modifiedMs(), function));
      }
    }
  }

  /** Of several jars with the class, the last from before the run, or else the first after it. */
  public Optional<UserFunction> find(String className, TaskType role, long runMs) {
    List<JarVersion> all = editions.getOrDefault(role + className, List.of());
    return all.stream()
        .filter(edition -> edition.modifiedMs() <= runMs)
        .reduce((earlier, later) -> later)
        .or(() -> all.stream().findFirst())
        .map(JarVersion::function);
  }
}
