package io.jobfit.core.settings;

import io.jobfit.core.policy.Permission;
import io.jobfit.core.text.Spelling;
import java.util.List;
import java.util.Optional;

/** The settings and permissions that a policy, a grid or a query may name. */
public record SettingCatalog(List<TunableSetting> settings, List<Permission> permissions) {
  /** The settings that a key sets. There are none if it is not modelled. */
  public List<TunableSetting> setBy(String key) {
    return settings.stream().filter(setting -> setting.keys().contains(key)).toList();
  }

  /** The key that a typo may have meant. */
  public Optional<String> nearestKey(String typed) {
    return Spelling.nearest(
        typed,
        settings.stream()
            .filter(TunableSetting::isSuggestedForTypos)
            .flatMap(setting -> setting.keys().stream())
            .distinct()
            .toList());
  }
}
