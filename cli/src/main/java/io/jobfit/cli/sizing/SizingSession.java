package io.jobfit.cli.sizing;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.NodeOptions;
import io.jobfit.cli.options.QueryFiles;
import io.jobfit.cli.options.RunSources;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.Sizer;
import io.jobfit.core.sizing.SizingResult;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code io.jobfit.api} needs of the command line's readers. It is no part of the public API.
 */
public final class SizingSession {
  private final Sizer sizer;
  private final NodeCatalogue catalogue;

  /** Reads all that is named. A file that is null has its default. */
  public SizingSession(
      List<String> history,
      @Nullable Path cluster,
      @Nullable Path catalogue,
      @Nullable Path timings,
      @Nullable Path policy) {
    NodeOptions nodes = new NodeOptions();
    nodes.catalogue = catalogue == null ? null : catalogue.toString();
    nodes.timings = timings == null ? null : timings.toString();
    RunSources sources =
        history.isEmpty()
            ? RunSources.NONE
            : RunSources.of(history, cluster == null ? null : ClusterFile.read(cluster));
    NodeEvidence evidence = nodes.evidence(sources);
    this.catalogue = evidence.catalogue();
    this.sizer =
        new Sizer(
            sources.jobs(),
            evidence,
            policy == null
                ? Policy.DEFAULT
                : PolicyFile.read(policy, InstalledEngines.ALL.settings()),
            InstalledEngines.ALL.simulator());
  }

  public SizingResult answer(Path query) {
    return sizer.answer(QueryFiles.query(query.toString(), catalogue));
  }

  public SizingResult answer(String yaml) {
    return sizer.answer(QueryFiles.ofText(yaml, catalogue));
  }
}
