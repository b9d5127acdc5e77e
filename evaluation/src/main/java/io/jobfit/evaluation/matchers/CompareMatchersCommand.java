package io.jobfit.evaluation.matchers;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.Progress;
import io.jobfit.cli.matching.Jars;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.Medians;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.policy.Policy;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.match.MatcherTrainingSet;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.store.SparkSessions;
import io.jobfit.training.Boosting;
import io.jobfit.training.Preset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "compare-matchers",
    description =
        "Repeat PStorM's comparison of matchers on a recorded corpus, with one-task samples.",
    footerHeading = "%nExample:%n",
    footer = "  evaluation/run compare-matchers --corpus corpus --jars jobfit-corpus.jar")
public final class CompareMatchersCommand implements Callable<Integer> {
  @Option(
      names = "--corpus",
      required = true,
      paramLabel = "DIR",
      description = "An unpacked corpus, with its index.csv.")
  Path folder = Path.of("");

  @Option(
      names = "--held-out",
      paramLabel = "DIR",
      description = "A second corpus. Its runs join the store, and only its samples probe.")
  @Nullable Path heldOut;

  @Option(
      names = "--jars",
      arity = "1..*",
      paramLabel = "PATH",
      description = "The jars of its jobs.")
  List<String> jars = new ArrayList<>();

  @Option(
      names = "--trees",
      paramLabel = "N",
      description =
          "The most trees for GBRT, whose rate is raised to match; 0 leaves it out. Default:"
              + " ${DEFAULT-VALUE}, which is all of the paper's.")
  int trees = Preset.DEFAULT.trees();

  @Option(
      names = "--folds",
      paramLabel = "N",
      description =
          "Folds that choose how many trees to keep; 1 keeps all. Default: ${DEFAULT-VALUE}, as in"
              + " the paper.")
  int folds = Preset.DEFAULT.folds();

  @Option(
      names = "--composites",
      paramLabel = "N",
      description =
          "Composite profiles for each job among GBRT's examples. Default: ${DEFAULT-VALUE}.")
  int composites = MatcherTrainingSet.COMPOSITES_PER_JOB;

  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    if (trees < 0 || composites < 0 || folds < 1) {
      throw new ParameterException(
          output.command.commandLine(),
          "--trees and --composites must be at least 0, and --folds at least 1");
    }
    CodeLibrary code = new CodeLibrary(Jars.analyse(jars));
    Corpus corpus =
        heldOut == null ? read(folder, code) : read(folder, code).probedBy(read(heldOut, code));
    List<Accuracy> matchers = matchers(corpus);
    Rows accuracy =
        new Rows("state", "matcher", "side", "probes", "right", "no_match", "right_held_out");
    Rows lost = new Rows("state", "side", "job", "data", "stage", "picked", "same_class");
    Rows controls = new Rows("state", "matcher", "control", "side", "probes", "right");
    Rows gains =
        new Rows(
            "policy",
            "job",
            "data",
            "rules",
            "own_profile",
            "same_data",
            "other_data",
            "new_job",
            "kept_new_job");
    Map<String, Double> medians = new LinkedHashMap<>();
    Json json =
        new Json()
            .with("accuracy", accuracy(matchers, accuracy))
            .with("lost_twins", lostTwins(corpus, lost))
            .with("controls", controls(matchers, controls));
    List<Json> speedUps =
        new ArrayList<>(gains("paper", new Gains(corpus, Gains.papersPolicy()), gains, medians));
    speedUps.addAll(gains("default", new Gains(corpus, Policy.DEFAULT), gains, medians));
    foretold(new Gains(corpus, Policy.DEFAULT).foretold(), medians);
    Json mediansJson = new Json();
    medians.forEach(mediansJson::with);
    Rows mediansTable = new Rows("measure", "value");
    medians.forEach(mediansTable::add);
    json.with("speed_ups", speedUps)
        .with("medians", mediansJson)
        .with("trees", trees)
        .with("folds", folds)
        .with("composites", composites);
    output.print(
        json,
        accuracy,
        out -> {
          accuracy.printTable(out);
          out.printf(
              "%nright: by the paper's protocol, in which a matcher learns from all stored"
                  + " profiles.%nright_held_out: it learns from half of the jobs, and matches the"
                  + " others.%nGBRT has at most %d trees and %s.%n",
              trees, Text.count(folds, "fold", "folds"));
          out.printf("%nThe stage of pstorm that loses each twin:%n");
          lost.printTable(out);
          out.printf("%nThe paper's protocol, with one property of the corpus taken away:%n");
          controls.printTable(out);
          out.printf(
              "%nSpeed-ups with the default matcher, predicted for %.0f GB on %d nodes by each"
                  + " job's own profile:%n",
              MatcherTrainingSet.INPUT_BYTES / 1e9, MatcherTrainingSet.NODES);
          gains.printTable(out);
          out.println();
          mediansTable.printTable(out);
        });
    return ExitCode.OK;
  }

  private static Corpus read(Path corpus, CodeLibrary code) throws IOException {
    return Corpus.of(
        corpus,
        MapReduceEngine.runsAmong(
            HistoryFiles.read(
                    List.of(corpus.toString()), ClusterSpec.DEFAULT_NAME, InstalledEngines.ALL)
                .runs()),
        code);
  }

  private List<Accuracy> matchers(Corpus corpus) throws IOException {
    List<Accuracy> matchers = new ArrayList<>();
    for (Matchers matcher : EnumSet.complementOf(EnumSet.of(Matchers.GBRT))) {
      matchers.add(Accuracy.of(corpus, matcher));
    }
    if (trees == 0) {
      return matchers;
    }
    Progress progress = new Progress(output.err());
    try (SparkSession spark = progress.during("Starting Spark", SparkSessions::start)) {
      Boosting boosting = new Boosting(spark);
      for (Preset papers : Preset.PAPER) {
        Preset preset = capped(papers, trees, folds);
        matchers.add(
            progress.during(
                "Training " + preset.name(),
                () ->
                    Accuracy.ofTrees(
                        corpus,
                        preset.name(),
                        composites,
                        examples -> boosting.train(examples, preset))));
      }
    }
    return matchers;
  }

  private static List<Json> accuracy(List<Accuracy> matchers, Rows table) {
    List<Json> rows = new ArrayList<>();
    for (State state : State.values()) {
      for (Accuracy matcher : matchers) {
        for (TaskType side : TaskType.values()) {
          Accuracy.Score score = matcher.score(state, side, Control.NONE);
          rows.add(
              table.addAsJson(
                  state.label(),
                  matcher.name(),
                  Text.lower(side),
                  score.probes(),
                  score.right(),
                  score.noMatch(),
                  matcher.heldOut(state, side).map(Accuracy.Score::right).orElse(null)));
        }
      }
    }
    return rows;
  }

  private static List<Json> lostTwins(Corpus corpus, Rows table) {
    List<Json> rows = new ArrayList<>();
    for (LostTwin lost : LostTwin.in(corpus)) {
      Corpus.Case picked = lost.picked();
      rows.add(
          table.addAsJson(
              lost.state().label(),
              Text.lower(lost.side()),
              lost.probe().job(),
              lost.probe().data(),
              lost.stage(),
              picked == null ? null : picked.job() + " on " + picked.data(),
              lost.sameClass()));
    }
    return rows;
  }

  /** For the paper's matcher, and the best of its trees. */
  private static List<Json> controls(List<Accuracy> matchers, Rows table) {
    Set<String> names = Set.of(Matchers.PSTORM.label(), Preset.DEFAULT.name());
    List<Json> rows = new ArrayList<>();
    for (Accuracy matcher : matchers.stream().filter(one -> names.contains(one.name())).toList()) {
      for (State state : State.KNOWN_JOB) {
        for (Control control : EnumSet.complementOf(EnumSet.of(Control.NONE))) {
          for (TaskType side : TaskType.values()) {
            Accuracy.Score score = matcher.score(state, side, control);
            rows.add(
                table.addAsJson(
                    state.label(),
                    matcher.name(),
                    control.label(),
                    Text.lower(side),
                    score.probes(),
                    score.right()));
          }
        }
      }
    }
    return rows;
  }

  /** With at most so many trees, which learn faster by as much, and at most so many folds. */
  static Preset capped(Preset preset, int mostTrees, int mostFolds) {
    int kept = Math.min(preset.trees(), mostTrees);
    return new Preset(
        preset.name(),
        preset.laplace(),
        kept,
        Math.min(1, preset.rate() * preset.trees() / kept),
        preset.trainingShare(),
        Math.min(preset.folds(), mostFolds),
        preset.depth());
  }

  private static List<Json> gains(
      String policy, Gains gains, Rows table, Map<String, Double> medians) {
    List<Gains.Row> rows = gains.rows();
    medians.put(policy + " policy: speed-up by rules", Medians.of(rows, Gains.Row::rules));
    medians.put(
        policy + " policy: speed-up by its own profile", Medians.of(rows, Gains.Row::ownProfile));
    for (State state : rows.get(0).kept().keySet()) {
      String name = policy + " policy, " + state.label();
      medians.put(
          name + ": speed-up",
          Medians.of(rows, row -> row.speedUps().getOrDefault(state, Double.NaN)));
      medians.put(
          name + ": gain kept",
          Medians.of(rows, row -> row.kept().getOrDefault(state, Double.NaN)));
    }
    medians.put(
        policy + " policy: cost of a one-task sample", Medians.of(rows, Gains.Row::oneTask));
    medians.put(policy + " policy: cost of a 10% sample", Medians.of(rows, Gains.Row::tenth));
    return rows.stream()
        .map(
            row ->
                table.addAsJson(
                    policy,
                    row.job(),
                    row.data(),
                    row.rules(),
                    row.ownProfile(),
                    row.speedUps().get(State.SAME_DATA),
                    row.speedUps().get(State.OTHER_DATA),
                    row.speedUps().get(State.NEW_JOB),
                    row.kept().get(State.NEW_JOB)))
        .toList();
  }

  private static void foretold(List<Gains.Foretold> all, Map<String, Double> medians) {
    all.stream()
        .collect(Collectors.groupingBy(Gains.Foretold::state, TreeMap::new, Collectors.toList()))
        .forEach(
            (state, its) -> {
              medians.put(
                  state.label() + ": error in the real time",
                  Medians.of(its, Gains.Foretold::error));
              medians.put(
                  state.label() + ": inside the interval",
                  (double) its.stream().filter(Gains.Foretold::covered).count() / its.size());
            });
  }
}
