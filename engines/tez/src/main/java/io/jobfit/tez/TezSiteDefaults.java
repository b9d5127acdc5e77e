package io.jobfit.tez;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.engine.DagModeler;
import io.jobfit.dag.engine.DagSiteDefaults;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Advice for {@code hive-site.xml}: a smaller default container. */
final class TezSiteDefaults extends DagSiteDefaults<TezRun> {
  private static final long serialVersionUID = 1L;

  private static final int[] CONTAINERS_GB = {24, 16, 12, 8, 6, 4, 3, 2, 1};

  @Override
  public String fileName() {
    return "hive-site.xml";
  }

  @Override
  protected String side() {
    return "tez";
  }

  @Override
  protected Optional<Overrides> shown(TezRun run) {
    return run.submitter() != Submitter.HIVE
            || run.has(QueryTrait.LLAP)
            || run.has(QueryTrait.SETS_ITS_CONTAINER)
            || run.stamp() != null
        ? Optional.empty()
        : Optional.of(run.submission().containerValues());
  }

  /** Where Hive takes MapReduce's size, that is for {@code mapred-site.xml} to change. */
  @Override
  protected List<Overrides> candidates(Overrides site) {
    TezSettings now = new TezSettings(site.byKey());
    return IntStream.of(CONTAINERS_GB)
        .map(gb -> gb * 1024)
        .filter(mb -> mb < now.get(TezSetting.CONTAINER_MB) && now.canResize())
        .mapToObj(now::sizedTo)
        .toList();
  }

  @Override
  protected boolean mayInherit(TezRun run, String key, Overrides site) {
    return run.submitter() == Submitter.HIVE
        && !run.has(QueryTrait.LLAP)
        && run.submission().text(key).equals(site.byKey().get(key));
  }

  @Override
  protected String present(TezRun run, String key) {
    return run.submission().text(key);
  }

  @Override
  protected DagModeler<TezRun> modeler(ClusterContext cluster) {
    return new TezModeler(cluster);
  }
}
