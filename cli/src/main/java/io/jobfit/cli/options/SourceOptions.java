package io.jobfit.cli.options;

import io.jobfit.cli.output.Text;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.Problem;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where a question finds its runs. */
public final class SourceOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = "--store", paramLabel = "DIR", description = "Read a store's last snapshot.")
  @Nullable String store;

  @Option(
      names = "--from",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Read history files and their configurations, or a published folder.")
  List<String> from = new ArrayList<>();

  @Option(
      names = "--cluster",
      paramLabel = "FILE|NAME",
      description =
          "The cluster that the jobs ran on, or the one stored cluster to look at. Default:"
              + " inferred from the history.")
  @Nullable ClusterArgument cluster;

  public boolean isGiven() {
    return store != null || !from.isEmpty();
  }

  /** Reads them, and names on standard error the files that could not be read. */
  public RunSources read() {
    if ((store == null) == from.isEmpty()) {
      throw new ParameterException(command.commandLine(), "Give either --store or --from");
    }
    String name = cluster == null ? null : cluster.storedName().orElse(null);
    ClusterSpec declared =
        name != null
            ? ClusterSpec.undeclared(name)
            : cluster == null ? null : ClusterFile.read(cluster.file());
    RunSources all =
        store == null ? RunSources.of(from, declared) : RunSources.ofStore(store, declared);
    RunSources sources = name == null ? all : all.onlyOf(name);
    PrintWriter err = command.commandLine().getErr();
    for (Problem problem : sources.problems()) {
      err.println(Text.plain("Set aside " + problem.path() + ": " + problem.reason()));
    }
    return sources;
  }
}
