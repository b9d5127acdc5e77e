package io.jobfit.core.policy;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.Globs;
import java.io.Serializable;
import java.util.List;

/** Names, in which {@code *} stands for any text. */
public record Patterns(List<String> globs) implements Serializable {
  public static final Patterns NONE = new Patterns(List.of());
  public static final Patterns ALL = new Patterns(List.of("*"));

  public Patterns {
    globs = List.copyOf(globs);
  }

  public boolean match(String name) {
    return Globs.match(globs, name);
  }

  /** Whether they name a job by itself. An id or a prefix needs a {@link NameResolver} first. */
  public boolean matchJob(String family, String unitKey, String name) {
    return !globs.isEmpty()
        && (match(family) || match(unitKey) || match(name) || match(FamilyKey.withoutHash(family)));
  }
}
