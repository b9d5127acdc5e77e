package io.jobfit.core.engine;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.settings.SettingCatalog;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;

/**
 * The engines that a program was wired with. A codec's letter tells whose stored value it is.
 *
 * @param simulator runs their jobs side by side, for sizing
 */
public record Engines(List<Engine<?>> all, WorkloadSimulator simulator) implements Serializable {
  /** It must be given only its own runs. */
  public Engine<JobRun> named(String name) {
    return first(engine -> engine.name().equals(name), "the engine " + name);
  }

  public Engine<JobRun> of(JobRun run) {
    return named(run.executionEngine());
  }

  public LogReaders readers() {
    return new LogReaders(this);
  }

  public SettingCatalog settings() {
    return new SettingCatalog(
        all.stream().flatMap(engine -> engine.settings().settings().stream()).toList(),
        all.stream().flatMap(engine -> engine.settings().permissions().stream()).toList());
  }

  public RunSummary summarize(JobRun run, String path) {
    return of(run).summarize(run, path);
  }

  public EncodedProfile withCluster(EncodedProfile profile, String cluster) {
    return all.stream()
        .flatMap(engine -> engine.profileIn(profile, cluster).stream())
        .findFirst()
        .orElseThrow();
  }

  public byte[] encode(JobRun run) {
    return of(run).runCodec().encode(run);
  }

  public boolean isRun(byte[] bytes) {
    return all.stream().anyMatch(engine -> engine.runCodec().wrote(bytes));
  }

  public JobRun decodeRun(byte[] bytes) {
    return first(engine -> engine.runCodec().wrote(bytes), "a run").runCodec().decode(bytes);
  }

  public ClusterStats decodeClusterStats(byte[] bytes) {
    return first(engine -> engine.clusterStatsCodec().wrote(bytes), "a cluster's statistics")
        .clusterStatsCodec()
        .decode(bytes);
  }

  public List<Codec<?>> otherCodecs() {
    return all.stream().flatMap(engine -> engine.otherCodecs().stream()).toList();
  }

  @SuppressWarnings(
      "unchecked") // The shared steps group runs by family, and no family has two engines.
  private Engine<JobRun> first(Predicate<Engine<?>> wanted, String what) {
    return (Engine<JobRun>)
        all.stream()
            .filter(wanted)
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "The store has %s that this jobfit cannot read: it is damaged, or from a newer jobfit."
                            .formatted(what)));
  }
}
