package io.jobfit.cli.nightly;

import io.jobfit.cli.batch.Progress;
import io.jobfit.cli.batch.StoreSession;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Text;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Changes which clusters a store has. */
@Command(footerHeading = "%nExample:%n")
public abstract class ClusterEditCommand implements Callable<Integer> {
  @Command(
      name = "rename-cluster",
      description =
          "Give a stored cluster another name. It keeps its runs, costs, advice and outcomes.",
      footer = "  jobfit rename-cluster --store my-store default production")
  public static final class Rename extends ClusterEditCommand {
    @Parameters(index = "1", paramLabel = "NEW", description = "A name that no stored cluster has.")
    String newName = "";

    @Override
    long edit(StoreLocation location) throws IOException {
      return StoreSession.renameCluster(
          location, checked(cluster), checked(newName), new Progress(output.err()));
    }

    @Override
    String done(String runs) {
      return "Renamed, with %s. Give the cluster file and any jobfit.tuner.cluster the new name, and run the next night to publish it."
          .formatted(runs);
    }
  }

  @Command(
      name = "remove-cluster",
      description = "Delete a stored cluster, with its runs, costs, advice and outcomes.",
      footer = "  jobfit remove-cluster --store my-store staging")
  public static final class Remove extends ClusterEditCommand {
    @Override
    long edit(StoreLocation location) throws IOException {
      return StoreSession.removeCluster(location, checked(cluster), new Progress(output.err()));
    }

    @Override
    String done(String runs) {
      return "Removed, with %s. Take it out of the cluster file, and run the next night to publish the rest."
          .formatted(runs);
    }
  }

  @Parameters(index = "0", paramLabel = "CLUSTER", description = "The stored cluster's name.")
  String cluster = "";

  @Mixin StoreOption store;

  @Mixin Output output;

  /** Returns the cluster's number of runs. */
  abstract long edit(StoreLocation location) throws IOException;

  abstract String done(String runs);

  @Override
  public Integer call() throws IOException {
    StoreLocation location = store.location();
    location.requireExisting();
    long runs = edit(location);
    Json result = new Json().with("runs", runs);
    output.print(result, result.asRow(), out -> out.println(done(Text.count(runs, "run", "runs"))));
    return ExitCode.OK;
  }

  String checked(String typed) {
    return ClusterFile.name(typed)
        .orElseThrow(
            () ->
                new ParameterException(
                    output.command.commandLine(),
                    "\"%s\": %s".formatted(typed, ClusterFile.NAME_RULE)));
  }
}
