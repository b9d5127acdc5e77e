package io.jobfit.core.profile;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The profile of one run.
 *
 * @param maps one for each input that can be told apart
 * @param reduce null for a map-only job
 */
public record JobProfile(
    String cluster,
    String jobId,
    String family,
    List<TaskProfile> maps,
    @Nullable TaskProfile reduce)
    implements Serializable {

  public JobProfile {
    maps = List.copyOf(maps);
  }
}
