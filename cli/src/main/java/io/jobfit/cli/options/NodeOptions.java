package io.jobfit.cli.options;

import io.jobfit.core.BadInputException;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.timings.Timings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what is known of node types. */
public final class NodeOptions {
  @Option(
      names = "--catalogue",
      paramLabel = "CSV",
      description = "Node types and their prices. Default: jobfit's own list of EC2's.")
  public @Nullable String catalogue;

  @Option(
      names = "--timings",
      paramLabel = "CSV",
      description =
          "Whole-job timings: job, dataset, node_type, nodes, input_bytes, seconds, completed.")
  public @Nullable String timings;

  public NodeCatalogue catalogue() {
    return catalogue == null
        ? NodeCatalogue.builtIn()
        : QueryFiles.read(catalogue, NodeCatalogue::read);
  }

  /** Runs on types that the catalogue lacks are of no use, so a mistyped one would be lost. */
  public Timings timings() {
    if (timings == null) {
      return Timings.NONE;
    }
    Timings read = QueryFiles.read(timings, Timings::read);
    NodeCatalogue types = catalogue();
    for (Timings.TimingRow row : read.rows()) {
      if (types.isMistyped(row.nodeType())) {
        throw new BadInputException(row.where() + ": " + types.unknown(row.nodeType()));
      }
    }
    return read;
  }

  public NodeEvidence evidence(RunSources sources) {
    return new NodeEvidence(catalogue(), timings(), sources.profiles().relativeModels());
  }
}
