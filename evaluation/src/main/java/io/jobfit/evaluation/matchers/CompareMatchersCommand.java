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
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.store.SparkSessions;
import io.jobfit.training.Boosting;
import io.jobfit.training.Preset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
              + " ${DEFAULT-VALUE}.")
  int trees = 500;

  @Option(
      names = "--folds",
      paramLabel = "N",
      description =
          "Folds that choose how many trees to keep. The paper has 10. Default: 1, which keeps"
              + " all.")
  int folds = 1;

  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    if (trees < 0 || folds < 1) {
      throw new ParameterException(
          output.command.commandLine(), "--trees must be at least 0, and --folds at least 1");
    }
    CodeLibrary code = new CodeLibrary(Jars.analyse(jars));
    Corpus corpus =
        heldOut == null ? read(folder, code) : read(folder, code).probedBy(read(heldOut, code));
    Rows accuracy = new Rows("state", "matcher", "side", "probes", "right", "no_match");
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
    Json json = new Json().with("accuracy", accuracy(corpus, accuracy));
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
        .with("folds", folds);
    output.print(
        json,
        accuracy,
        out -> {
          accuracy.printTable(out);
          out.printf(
              "%nGBRT has at most %d trees, with its rate scaled to match, and %s.%n",
              trees, Text.count(folds, "fold", "folds"));
          out.printf(
              "%nSpeed-ups with the default matcher, predicted for %.0f GB on %d nodes by each"
                  + " job's own profile:%n",
              Gains.INPUT_BYTES / 1e9, Gains.NODES);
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

  private List<Json> accuracy(Corpus corpus, Rows table) throws IOException {
    Accuracy accuracy = new Accuracy(corpus);
    List<Accuracy.Row> rows = new ArrayList<>();
    for (Matchers matcher : EnumSet.complementOf(EnumSet.of(Matchers.GBRT))) {
      rows.addAll(accuracy.of(matcher));
    }
    if (trees > 0) {
      rows.addAll(accuracyOfTrees(accuracy));
    }
    rows.sort(Comparator.comparing(Accuracy.Row::state));
    return rows.stream()
        .map(
            row ->
                table.addAsJson(
                    row.state().label(),
                    row.matcher(),
                    Text.lower(row.side()),
                    row.probes(),
                    row.right(),
                    row.noMatch()))
        .toList();
  }

  private List<Accuracy.Row> accuracyOfTrees(Accuracy accuracy) throws IOException {
    Progress progress = new Progress(output.err());
    List<Accuracy.Row> rows = new ArrayList<>();
    try (SparkSession spark = progress.during("Starting Spark", SparkSessions::start)) {
      Boosting boosting = new Boosting(spark);
      for (Preset papers : Preset.PAPER) {
        Preset preset = capped(papers, trees, folds);
        rows.addAll(
            progress.during(
                "Training " + preset.name(),
                () ->
                    accuracy.ofTrees(preset.name(), examples -> boosting.train(examples, preset))));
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
