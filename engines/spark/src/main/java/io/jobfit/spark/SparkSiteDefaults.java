package io.jobfit.spark;

import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_OVERHEAD;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.dag.engine.DagModeler;
import io.jobfit.dag.engine.DagSiteDefaults;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.settings.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Advice for {@code spark-defaults.conf}: a smaller default heap for executors. */
final class SparkSiteDefaults extends DagSiteDefaults<SparkRun> {
  private static final long serialVersionUID = 1L;
  private static final List<SparkSetting> SETTINGS = List.of(EXECUTOR_MEMORY, EXECUTOR_OVERHEAD);
  private static final int[] HEAPS_GB = {48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1};

  @Override
  public String fileName() {
    return "spark-defaults.conf";
  }

  @Override
  protected String side() {
    return "executor";
  }

  /** In cluster mode the log does not show the command line. */
  @Override
  protected Optional<Overrides> shown(SparkRun run) {
    if (run.has(Trait.CLUSTER_MODE)
        || run.has(Trait.DATABRICKS)
        || run.master() == Master.LOCAL
        || !SETTINGS.stream().allMatch(setting -> isLeftToFiles(run, setting))) {
      return Optional.empty();
    }
    return Optional.of(
        new Overrides(
            SETTINGS.stream().collect(Collectors.toMap(SparkSetting::key, run.settings()::text))));
  }

  private static boolean isLeftToFiles(SparkRun run, SparkSetting setting) {
    SparkSettings.Source source = run.settings().source(setting);
    return source == SparkSettings.Source.DEFAULT || source == SparkSettings.Source.UNKNOWN;
  }

  /** An overhead that follows the heap may be held where it is. */
  @Override
  protected List<Overrides> candidates(Overrides site) {
    SparkSettings now =
        new SparkSettings(
            "", false, site.without(key -> "".equals(site.byKey().get(key))).byKey(), Map.of());
    List<Overrides> candidates = new ArrayList<>();
    for (int gb : HEAPS_GB) {
      if (gb * 1024 < now.get(EXECUTOR_MEMORY)) {
        Overrides heap = Overrides.NONE.with(EXECUTOR_MEMORY.key(), gb + "g");
        candidates.add(heap);
        if (now.with(heap.byKey()).get(EXECUTOR_OVERHEAD) < now.get(EXECUTOR_OVERHEAD)) {
          candidates.add(
              heap.with(EXECUTOR_OVERHEAD.key(), Unit.MB.format(now.get(EXECUTOR_OVERHEAD))));
        }
      }
    }
    return candidates;
  }

  @Override
  protected boolean mayInherit(SparkRun run, String key, Overrides site) {
    SparkSetting setting = SparkSetting.withKey(key).orElseThrow();
    // Today's key beats an older spelling that the application gives.
    String own = run.settings().values().get(key);
    return run.master() != Master.LOCAL
        && run.settings().keyFor(setting).equals(key)
        && (own == null || (isLeftToFiles(run, setting) && own.equals(site.byKey().get(key))));
  }

  @Override
  protected String present(SparkRun run, String key) {
    return Unit.MB.format(run.settings().get(SparkSetting.withKey(key).orElseThrow()));
  }

  @Override
  protected DagModeler<SparkRun> modeler(ClusterContext cluster) {
    return new SparkModeler(cluster);
  }
}
