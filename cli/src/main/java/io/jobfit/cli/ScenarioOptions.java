package io.jobfit.cli;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Sighting;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.relative.Move;
import io.jobfit.core.relative.NodeEvidence;
import io.jobfit.core.run.JobConf;
import io.jobfit.core.run.Run;
import io.jobfit.core.safety.Feasibility;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.MistypedKeys;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Side;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.Question;
import io.jobfit.ingest.files.HistoryFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how a hypothetical run differs from the real one. */
final class ScenarioOptions {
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

  /**
   * The question about this job.
   *
   * @throws BadInputException if the job cannot run so
   */
  Question question(Forecaster job, Sighting sighting, Sources sources) {
    Run run = job.baseline().seen().run();
    Changes changes = conf == null ? Changes.NONE : fromConf(conf, run);
    for (String definition : definitions) {
      changes = define(changes, definition, run);
    }
    ClusterSpec declared = target == null ? null : ClusterFile.read(target);
    Question question = new Question(changes, inputScale, declared, nodes);
    String type = nodeType != null || declared == null ? nodeType : declared.nodeType();
    if (type != null) {
      question = moved(question, type, job, sighting, types.evidence(sources));
    }
    Feasibility.require(job, question);
    return question;
  }

  /** A target's file wins over the catalogue, which need not have the type that it names. */
  private Question moved(
      Question question, String type, Forecaster job, Sighting sighting, NodeEvidence evidence) {
    PrintWriter err = command.commandLine().getErr();
    NodeType known = evidence.catalogue().find(type).orElse(null);
    if (known == null) {
      if (nodeType != null || evidence.catalogue().isMistyped(type)) {
        throw new BadInputException(
            (nodeType != null ? "--node-type" : target)
                + ": "
                + evidence.catalogue().unknown(type));
      }
      err.println(
          Text.plain(
              "A core is taken to be as fast as today's, since the catalogue lacks " + type + "."));
      return question;
    }
    Move move = evidence.move(job, sighting.site(), known);
    err.println(
        Text.plain(
            "Costs on %s are from %s. %s"
                .formatted(known.name(), move.evidence().label(), String.join(" ", move.assumed()))
                .strip()));
    ClusterSpec declared = question.target();
    ClusterSpec target = declared == null ? move.target() : declared.over(move.target());
    return new Question(
        question.changes(), inputScale, target, nodes, question.statistics(), move.pace());
  }

  private static Changes fromConf(String path, Run run) {
    JobConf whole = HistoryFiles.readConf(path);
    try {
      return Changes.ofWhole(whole, run.generation());
    } catch (BadInputException e) {
      throw new BadInputException(path + ": " + e.getMessage(), e);
    }
  }

  private Changes define(Changes changes, String definition, Run run) {
    int equals = definition.indexOf('=');
    if (equals < 1) {
      throw new ParameterException(
          command.commandLine(), "-D takes key=value, not \"" + definition + "\"");
    }
    String key = definition.substring(0, equals).strip();
    List<Setting> settings = Setting.setBy(key);
    if (settings.isEmpty()) {
      MistypedKeys.refuse("-D", List.of(key));
      command
          .commandLine()
          .getErr()
          .println(Text.plain(key + " is not modelled, and changes nothing in the answer."));
    }
    for (Side side : Side.values()) {
      String effective = Changes.keyIn(Observation.confOf(run), side.container(), run.generation());
      if (key.equals(side.container().key(run.generation()))
          && effective != null
          && !effective.equals(key)) {
        throw new BadInputException(
            "%s has no effect on this job, since %s overrides it. Set that one."
                .formatted(key, effective));
      }
    }
    Changes defined = changes;
    for (Setting setting : settings) {
      defined = defined.withTyped(setting, key, definition.substring(equals + 1));
    }
    return defined;
  }
}
