package io.jobfit.core.diff;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Two runs of one engine, in the terms that all engines share.
 *
 * @param otherContainers whether they asked for other containers, so that any wait for capacity was
 *     the job's own choice
 */
public record RunPair(
    StagedRun a, StagedRun b, List<SettingDifference> settings, boolean otherContainers) {
  /** A value is null where the run had the default. */
  public record SettingDifference(String key, @Nullable String a, @Nullable String b) {
    public String describe() {
      return "%s went from %s to %s"
          .formatted(
              key,
              Objects.requireNonNullElse(a, "the default"),
              Objects.requireNonNullElse(b, "the default"));
    }
  }
}
