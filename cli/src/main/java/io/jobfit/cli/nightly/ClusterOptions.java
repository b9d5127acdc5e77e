package io.jobfit.cli.nightly;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.BatchPlan;
import io.jobfit.cli.options.ClusterArgument;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ListedCluster;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.store.StoreCheck;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say which clusters a batch run is about, and where their history is. */
final class ClusterOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--history",
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Job history files or folders, local or on a Hadoop file system. Needed to ingest, unless"
              + " the cluster file gives them.")
  List<String> history = new ArrayList<>();

  @Option(
      names = "--cluster",
      paramLabel = "FILE|NAME",
      description =
          "A file that describes the cluster or lists several, as conf/clusters.yaml does, which"
              + " the store remembers; or a stored cluster's name. Default: the one that this"
              + " history was last read as, or else inferred.")
  @Nullable ClusterArgument cluster;

  private @Nullable String storedName() {
    return cluster == null ? null : cluster.storedName().orElse(null);
  }

  /** Reads the cluster file, and looks at no history. */
  List<BatchPlan.Cluster> read(boolean ingests) {
    String name = storedName();

    List<ListedCluster> listed =
        cluster == null || name != null ? List.of() : ClusterFile.readAll(cluster.file());
    if (listed.size() < 2 && listed.stream().allMatch(one -> one.history().isEmpty())) {
      if (ingests && history.isEmpty()) {
        throw new ParameterException(
            command.commandLine(), "Missing required option: '--history=PATH'");
      }
      return List.of(
          new BatchPlan.Cluster(history, listed.isEmpty() ? null : listed.get(0).spec(), name));
    }
    if (!history.isEmpty()) {
      throw new ParameterException(
          command.commandLine(),
          "Leave out --history, since the cluster file gives each cluster's. Or give --cluster a"
              + " stored cluster's name");
    }
    for (ListedCluster one : listed) {
      if (ingests && one.history().isEmpty()) {
        throw new BadInputException(
            "%s: %s has no history. Add \"history: PATH\" to it."
                .formatted(one.where(), one.spec().name()));
      }
    }
    return listed.stream()
        .map(one -> new BatchPlan.Cluster(one.history(), one.spec(), null))
        .toList();
  }

  /** Refuses a name that the store is known not to have, without starting it. */
  void checkName(StoreLocation store) throws IOException {
    String name = storedName();
    if (name == null || (name.equals(ClusterSpec.DEFAULT_NAME) && !store.isNew())) {
      return;
    }
    Optional<Set<String>> stored = StoreCheck.clusters(store, InstalledEngines.ALL);
    if (stored.isPresent() && !stored.get().contains(name)) {
      throw ClusterArgument.unknown(name, stored.get());
    }
  }

  /** Refuses history that cannot be read, that two clusters share, or that is empty throughout. */
  static void checkHistory(List<BatchPlan.Cluster> clusters) throws IOException {
    Map<String, BatchPlan.Cluster> owners = new LinkedHashMap<>();
    boolean empty = true;
    for (BatchPlan.Cluster cluster : clusters) {
      for (String given : cluster.history()) {
        String root = InputFiles.SITE.readableRoot(given);
        owners.forEach(
            (other, owner) -> {
              if (!owner.equals(cluster)
                  && (Locations.liesUnder(root, other) || Locations.liesUnder(other, root))) {
                throw new BadInputException(
                    "%s and %s overlap, so their runs would count in two clusters. Give each cluster its own history."
                        .formatted(other, root));
              }
            });
        owners.put(root, cluster);
        empty = empty && InputFiles.SITE.isEmpty(root);
      }
    }
    if (empty) {
      throw nothingRead(clusters);
    }
  }

  static BadInputException nothingRead(List<BatchPlan.Cluster> clusters) {
    return new BadInputException(
        "No job history could be read in "
            + clusters.stream()
                .flatMap(one -> one.history().stream())
                .collect(Collectors.joining(", ")));
  }
}
