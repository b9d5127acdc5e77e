package io.jobfit.core.policy;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns the names in a user's file into the keys that they mean, and notes those that mean nothing.
 */
public final class NameResolver {
  private final Function<String, List<JobNames.NameMatch>> meanings;
  private final Set<String> problems = new LinkedHashSet<>();

  /** Given what each name fits most closely. */
  public NameResolver(Function<String, List<JobNames.NameMatch>> meanings) {
    this.meanings = meanings;
  }

  /** For a list that may safely name too many jobs, as an exclusion may. */
  public Patterns all(String where, Patterns typed) {
    return resolve(where, typed, true);
  }

  /** For a list that allows something: the start of several jobs' keys then names none of them. */
  public Patterns certain(String where, Patterns typed) {
    return resolve(where, typed, false);
  }

  /** A sentence for each entry that names no job. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  private Patterns resolve(String where, Patterns typed, boolean takesSeveral) {
    Set<String> globs = new LinkedHashSet<>(typed.globs());
    for (String name : typed.globs()) {
      List<JobNames.NameMatch> meant = name.equals("*") ? List.of() : meanings.apply(name);
      List<String> unitKeys = meant.stream().map(JobNames.NameMatch::unitKey).distinct().toList();
      if (meant.isEmpty() && !name.equals("*")) {
        problems.add("%s names \"%s\", which matches no job.".formatted(where, name));
      } else if (!takesSeveral
          && unitKeys.size() > 1
          && meant.get(0).fit() == JobNames.MatchQuality.PREFIX) {
        problems.add(
            "%s names \"%s\", which may mean %s or %s, and so counts for neither. Give the whole key, or end it with *."
                .formatted(where, name, unitKeys.get(0), unitKeys.get(1)));
      } else if (!name.contains("*")) {
        meant.forEach(meaning -> globs.add(meaning.group()));
      }
    }
    return new Patterns(List.copyOf(globs));
  }
}
