package io.jobfit.cli.options;

import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.relative.BenchmarkRun;
import io.jobfit.mapreduce.relative.ModelSelector;
import io.jobfit.mapreduce.relative.NodeMoves;
import io.jobfit.mapreduce.relative.TaskPairs;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.profilestore.ProfileSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the sources of a question have of MapReduce's profiles and models. */
public record ProfileSources(RunSources sources) {
  public List<Run> runsInFiles() {
    return MapReduceEngine.runsAmong(sources.fromFiles());
  }

  public List<ProfileSnapshot> snapshots() {
    return sources.snapshots().stream().map(ProfileSnapshot::new).toList();
  }

  /** The stored models, and for benchmarks among the files the better of a ratio and a line. */
  Map<String, RelativeModel> relativeModels() {
    Map<String, RelativeModel> models = new TreeMap<>();
    TaskPairs.among(runsInFiles().stream().flatMap(run -> BenchmarkRun.of(run).stream()).toList())
        .forEach(pairs -> models.put(pairs.name(), new ModelSelector(pairs).best()));
    snapshots().forEach(snapshot -> models.putAll(NodeMoves.inUse(snapshot.models())));
    return models;
  }

  /** The profile that came as a file for this job id, of any cluster if none is named. */
  public Optional<JobProfile> imported(String jobId, @Nullable String cluster) {
    return Stream.concat(
            sources.profileFiles().stream()
                .map(file -> MapReduceCodecs.PROFILE.decode(file.profile().bytes())),
            snapshots().stream().flatMap(snapshot -> snapshot.imported(jobId).stream()))
        .filter(profile -> profile.jobId().equals(jobId))
        .filter(profile -> cluster == null || profile.cluster().equals(cluster))
        .findFirst();
  }
}
