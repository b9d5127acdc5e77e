package io.jobfit.cli.options;

import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.ingest.files.InputFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how a hypothetical run differs from the real one. */
public final class ScenarioOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--conf",
      paramLabel = "XML",
      description = "A whole job configuration, of which the tunable settings are taken.")
  @Nullable String conf;

  @Option(names = "-D", paramLabel = "key=value", description = "Set one setting, after --conf.")
  List<String> definitions = new ArrayList<>();

  @Option(names = "--nodes", paramLabel = "N", description = "Another number of nodes.")
  @Nullable Integer nodes;

  @Option(
      names = "--node-type",
      paramLabel = "TYPE",
      description = "Another type of node, from the catalogue.")
  @Nullable String nodeType;

  @Mixin NodeOptions types;

  @Option(
      names = "--target-cluster",
      paramLabel = "FILE",
      description = "Another cluster: its nodes, memory and vcores, or its slots.")
  @Nullable Path target;

  @Option(
      names = "--input-scale",
      paramLabel = "X",
      description = "The input's size, as a multiple of the run's. Default: 1.")
  double inputScale = 1;

  /** The what-if that the options ask. */
  public WhatIf whatIf(RunSources sources, Map<String, Double> statistics) {
    ClusterSpec declared = target == null ? null : ClusterFile.read(target);
    String type = nodeType != null || declared == null ? nodeType : declared.nodeType();
    return new WhatIf(
        conf == null
            ? null
            : new WhatIf.ConfFile(conf, path -> InputFiles.SITE.open(InputFiles.SITE.root(path))),
        definitions.stream().map(this::setting).toList(),
        inputScale,
        declared,
        nodes,
        type == null ? null : otherNodes(type, types.evidence(sources)),
        statistics);
  }

  /**
   * Asks it of one job.
   *
   * @throws BadInputException if the job cannot run so
   */
  public JobPredictor.Scenario ask(
      JobPredictor job, RunSources sources, Map<String, Double> statistics) {
    JobPredictor.Scenario scenario = job.scenario(whatIf(sources, statistics));
    scenario.warnings().forEach(this::warn);
    return scenario;
  }

  public void warn(String sentence) {
    command.commandLine().getErr().println(Text.plain(sentence));
  }

  /** The catalogue need not have the type that a target's file names. */
  private WhatIf.@Nullable OtherNodes otherNodes(String type, NodeEvidence evidence) {
    NodeType known = evidence.catalogue().find(type).orElse(null);
    if (known != null) {
      return new WhatIf.OtherNodes(known, evidence);
    }
    if (nodeType != null || evidence.catalogue().isMistyped(type)) {
      throw new BadInputException(
          (nodeType != null ? "--node-type" : target) + ": " + evidence.catalogue().unknown(type));
    }
    warn("A core is assumed to be as fast as today's, since the catalogue lacks " + type + ".");
    return null;
  }

  private Map.Entry<String, String> setting(String definition) {
    int equals = definition.indexOf('=');
    if (equals < 1) {
      throw new ParameterException(
          command.commandLine(), "-D takes key=value, not \"" + definition + "\"");
    }
    return Map.entry(definition.substring(0, equals).strip(), definition.substring(equals + 1));
  }
}
