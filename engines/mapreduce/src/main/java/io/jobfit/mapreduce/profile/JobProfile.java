package io.jobfit.mapreduce.profile;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The profile of one run.
 *
 * @param family empty for a profile that came from a file, without its job's history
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

  /** This profile of a run, with what a profile from a file adds to it. */
  public JobProfile improvedBy(JobProfile imported) {
    List<TaskProfile> inputs = imported.maps.isEmpty() ? maps : imported.maps;
    if (maps.size() == imported.maps.size()) {
      inputs =
          IntStream.range(0, maps.size())
              .mapToObj(input -> maps.get(input).improvedBy(imported.maps.get(input)))
              .toList();
    }
    TaskProfile reducers =
        reduce == null || imported.reduce == null ? reduce : reduce.improvedBy(imported.reduce);
    return new JobProfile(cluster, jobId, family, inputs, reducers);
  }
}
