package io.jobfit.mapreduce.whatif;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.Interval;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.schedule.ClusterWorkload;
import io.jobfit.mapreduce.schedule.JobLoad;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.linear.ArrayRealVector;

/**
 * Answers questions about one family. One run is the baseline, whose settings and input the
 * question starts from. Each run that serves as evidence gets a model of its own, and their answers
 * are averaged, favouring those near the baseline in time and near the question in kind.
 */
public final class Forecaster {
  private static final int MOST_MODELS = 12;
  private static final double WEIGHT_PER_RUN_AWAY = 0.85;

  /** How much identical runs differ, in the logarithm of their time, until the family shows it. */
  private static final double USUAL_NOISE = 0.06;

  /** What is added for a job whose tasks each need all of the cluster's only node. */
  private static final double NOISE_OF_ONE_CORE = 0.11;

  /** The model's error, as a share of the distance over which it extrapolates. */
  private static final double ERROR_PER_DISTANCE = 0.1;

  /** Back-tests reach about this distance. */
  private static final double FAR = 2;

  /** A job whose selectivity has moved by this factor has other code or other data. */
  private static final double CHANGED = 1.5;

  private final JobModel baseline;
  private final ReducerPlan reducers;
  private final Settings settings;
  private final double modelError;
  private final IntervalScale scale;
  private volatile double repeatSigma;
  private final List<WeightedRunModel> runModels = new ArrayList<>();

  /** A run's model, its answer for the run itself, and the baseline's input relative to its own. */
  private record WeightedRunModel(JobModel model, Prediction replay, double scale, double weight) {}

  /**
   * Fits the models.
   *
   * @param knownRuns runs of any family; those of the baseline's family and script are used
   * @throws BadInputException if nothing can be predicted from the baseline
   */
  public Forecaster(Run run, List<Run> knownRuns, ClusterContext context) {
    this(run, knownRuns, new FittedModels(context));
  }

  /** The same, without fitting those again that another forecaster has fitted. */
  public Forecaster(Run run, List<Run> knownRuns, FittedModels models) {
    this.baseline =
        models.of(run, Settings.defaults(run.generation())).orElseThrow(() -> noModel(run));
    Observation observed = baseline.observation();
    this.modelError = 0;
    this.scale = models.scale(run);
    this.reducers = ReducerPlan.of(observed, knownRuns);
    this.settings = observed.settings().with(Setting.REDUCES, reducers.setting());
    runModels.add(runModel(baseline, observed, 1));
    List<Run> nearest =
        knownRuns.stream()
            .filter(
                other ->
                    other.family().equals(run.family()) && other.cluster().equals(run.cluster()))
            .filter(
                other ->
                    other.purpose() == RunPurpose.PRODUCTION && !other.jobId().equals(run.jobId()))
            .sorted(
                Comparator.comparingLong((Run other) -> Math.abs(other.startMs() - run.startMs()))
                    .thenComparing(Run::jobId))
            .toList();
    for (int i = 0; i < nearest.size() && runModels.size() < MOST_MODELS; i++) {
      JobModel other = models.of(nearest.get(i), observed.settings()).orElse(null);
      if (other != null
          && other.observation().restartSeconds() == 0
          && sameJob(observed, other.observation())) {
        double weight = Math.pow(WEIGHT_PER_RUN_AWAY, runModels.size());
        boolean settingsKnown = other.observation().run().conf() != null;
        runModels.add(runModel(other, observed, settingsKnown ? weight : weight / 2));
      }
    }
  }

  /**
   * Answers for a job that has not run.
   *
   * @param modelError the error of its model, in the logarithm of time
   */
  public Forecaster(JobModel composite, double modelError) {
    Observation observed = composite.observation();
    this.modelError = modelError;
    this.scale = IntervalScale.BUILT_IN;
    this.baseline = composite;
    this.reducers = ReducerPlan.of(observed, List.of());
    this.settings = observed.settings().with(Setting.REDUCES, reducers.setting());
    runModels.add(runModel(composite, observed, 1));
  }

  private Forecaster(Forecaster other, UnaryOperator<JobModel> change) {
    this.modelError = other.modelError;
    this.scale = other.scale;
    this.reducers = other.reducers;
    this.settings = other.settings;
    other.runModels.forEach(
        one ->
            runModels.add(
                new WeightedRunModel(
                    change.apply(one.model()), one.replay(), one.scale(), one.weight())));
    this.baseline = runModels.get(0).model();
  }

  /** With the same change made to every run's model. */
  public Forecaster remodelled(UnaryOperator<JobModel> change) {
    return new Forecaster(this, change);
  }

  /** How much its runs scatter. Other errors are shared by two forecasts, and cancel in a gain. */
  public double noise() {
    double sigma = forecast(Question.AS_IT_RAN).sigma();
    return Math.sqrt(sigma * sigma - modelError * modelError);
  }

  public JobModel baseline() {
    return baseline;
  }

  /** The baseline run. */
  public Run run() {
    return observation().run();
  }

  public Observation observation() {
    return baseline.observation();
  }

  public Splits splits() {
    return baseline.splits();
  }

  public ReducerPlan reducers() {
    return reducers;
  }

  /**
   * The baseline's settings as its user has them, so with -1 reducers where Hive or Pig decides.
   */
  public Settings settings() {
    return settings;
  }

  /** The runs behind each forecast, the baseline first. */
  public List<Observation> evidence() {
    return runModels.stream().map(runModel -> runModel.model().observation()).toList();
  }

  public Cluster cluster(Question question) {
    return question.cluster(baseline.cluster());
  }

  /** What the reader of an answer should know about its assumptions. */
  public List<String> notes(Question question, ClusterContext context) {
    List<String> notes = new ArrayList<>();
    Cluster cluster = baseline.cluster();
    if (context.isInferred()) {
      notes.add(
          "The cluster is inferred from the history: %s. Give --cluster if that is wrong."
              .formatted(cluster.describe()));
    }
    if (!cluster(question).equals(cluster)) {
      notes.add(
          "Asked for "
              + cluster(question).describe()
              + (question.speedRatio().equals(NodeSpeedRatio.same())
                  ? ", as fast per core as these."
                  : "."));
    }
    if (baseline.clusterShare() < 1) {
      notes.add(
          "The run could use only %s of the cluster, and the answer assumes the same share."
              .formatted(Quantity.percent(baseline.clusterShare())));
    }
    if (!run().hasConf()) {
      notes.add("The run has no configuration, so Hadoop's defaults are assumed.");
    }
    return notes;
  }

  /** The answer of the baseline's model alone, which is quick enough to search with. */
  public Prediction predict(Settings candidate, double inputScale, Cluster cluster) {
    return baseline.predict(scenario(candidate, inputScale, cluster));
  }

  /** The job as one of a workload, on that workload's cluster. */
  public ClusterWorkload.JobEntry entry(Question question, Cluster cluster, List<Integer> after) {
    JobLoad load =
        baseline.load(scenario(settings.with(question.changes()), question.inputScale(), cluster));
    return new ClusterWorkload.JobEntry(load, 0, after, ContainerPool.masterShare(cluster));
  }

  /** These settings, with the reducers that they would give. */
  public ResolvedQuestion scenario(Settings candidate, double inputScale, Cluster cluster) {
    return new ResolvedQuestion(
        candidate,
        reducers.count(candidate, inputScale),
        inputScale,
        cluster,
        StatisticOverrides.NONE);
  }

  /** With the interval that the cluster's back-tests give. They do not try other types of node. */
  public Forecast forecast(Question question) {
    Forecast builtIn = builtIn(question);
    double moved = question.speedRatio().modelError(builtIn.detail().workSeconds());
    return builtIn.calibrated(scale, repeatSigma(), moved, runModels.size());
  }

  /** The error of predicting a repeat of the baseline, before calibration. */
  public double repeatSigma() {
    if (repeatSigma == 0) {
      repeatSigma = builtIn(Question.AS_IT_RAN).sigma();
    }
    return repeatSigma;
  }

  private Forecast builtIn(Question question) {
    Settings asked = settings.with(question.changes());
    Cluster cluster = cluster(question);
    int count = reducers.count(asked, question.inputScale());
    int size = runModels.size();
    ResolvedQuestion[] scenarios = new ResolvedQuestion[size];
    Prediction[] answers = new Prediction[size];
    double[] weights = new double[size];
    double[] errors = new double[size];
    double total = 0;
    for (int i = 0; i < size; i++) {
      WeightedRunModel runModel = runModels.get(i);
      ResolvedQuestion scenario =
          new ResolvedQuestion(
              asked,
              count,
              question.inputScale() * runModel.scale(),
              cluster,
              question.statistics());
      scenarios[i] = scenario;
      answers[i] = runModel.model().predict(scenario);
      errors[i] = ERROR_PER_DISTANCE * distance(runModel, answers[i], scenario);
      weights[i] = runModel.weight() / (USUAL_NOISE * USUAL_NOISE + 4 * errors[i] * errors[i]);
      total += weights[i];
    }
    double logSeconds = 0;
    double gbSeconds = 0;
    double extrapolationError = 0;
    double concentration = 0;
    for (int i = 0; i < size; i++) {
      weights[i] /= total;
      logSeconds += weights[i] * Math.log(answers[i].seconds());
      gbSeconds += weights[i] * answers[i].gbSeconds();
      extrapolationError += weights[i] * errors[i];
      concentration += weights[i] * weights[i];
    }
    double scatter = 0;
    for (int i = 0; i < size; i++) {
      scatter += weights[i] * Math.pow(Math.log(answers[i].seconds()) - logSeconds, 2);
    }
    // The usual noise counts as two runs, added to the scatter among the family's own.
    double runs = 1 / concentration;
    double usual = Math.hypot(USUAL_NOISE, NOISE_OF_ONE_CORE * baseline.sensitivityToNoise());
    double noise = (2 * usual * usual + runs * scatter) / (runs + 1);
    int nearest = new ArrayRealVector(weights, false).getMaxIndex();
    List<Double> otherwise =
        runModels.get(nearest).model().otherwise(scenarios[nearest], answers[nearest]);
    double ambiguity =
        Interval.sigmaToReach(
            otherwise.stream().mapToDouble(ratio -> apart(ratio, 1)).max().orElse(0));
    double moved = question.speedRatio().modelError(answers[0].workSeconds());
    // It may as well be more files, whose time lies up to the input's scale away.
    double layout = baseline.splits().guessesFiles() ? 0.6 * Math.log(question.inputScale()) : 0;
    double sigma =
        Math.sqrt(
            noise * (1 + concentration)
                + ambiguity * ambiguity
                + layout * layout
                + extrapolationError * extrapolationError
                + modelError * modelError
                + moved * moved);
    return new Forecast(Math.exp(logSeconds), sigma, gbSeconds, answers[0], otherwise);
  }

  /** How far an answer lies from what its run showed. An assumed figure counts as distance. */
  private static double distance(
      WeightedRunModel runModel, Prediction answer, ResolvedQuestion asked) {
    Prediction replay = runModel.replay();
    Observation observed = runModel.model().observation();
    double distance = apart(answer.seconds(), replay.seconds());
    for (TaskType side : TaskType.values()) {
      Prediction.TaskPrediction before = replay.tasks(side);
      Prediction.TaskPrediction after = answer.tasks(side);
      if (before.count() > 0) {
        distance += 0.1 * apart(after.times().total(), before.times().total());
        distance +=
            0.3
                * apart(
                    Math.min(after.count(), after.atOnce()),
                    Math.min(before.count(), before.atOnce()));
      }
    }
    for (Setting guess :
        List.of(Setting.COMPRESS_MAP_OUTPUT, Setting.COMPRESS_OUTPUT, Setting.COMBINER)) {
      distance += asked.settings().on(guess) == observed.settings().on(guess) ? 0 : 0.7;
    }
    // Other input may lie in more files or in larger ones, and its keys may be others.
    distance += Math.abs(Math.log(asked.inputScale()));
    distance += observed.run().conf() == null && distance > 0 ? 0.5 : 0;
    // Far out, the error is that of the cost per byte, which does not grow with the input.
    return distance <= FAR ? distance : Math.sqrt(FAR * distance);
  }

  private static double apart(double a, double b) {
    return Math.abs(Math.log(a / b));
  }

  private static WeightedRunModel runModel(JobModel model, Observation baseline, double weight) {
    Observation observed = model.observation();
    Prediction replay = model.predict(model.asItRan());
    return new WeightedRunModel(model, replay, baseline.inputRatioTo(observed), weight);
  }

  private static boolean sameJob(Observation a, Observation b) {
    return a.run().generation() == b.run().generation()
        && a.run().uber() == b.run().uber()
        && (a.run().reduces() == 0) == (b.run().reduces() == 0)
        && (a.inputRecords() == 0) == (b.inputRecords() == 0)
        && (a.readsFiles() || a.mapCount() == b.mapCount())
        && apart(selectivity(a), selectivity(b)) < Math.log(CHANGED);
  }

  private static double selectivity(Observation observed) {
    return (observed.maps().mean(Counter.MAP_OUTPUT_RECORDS) + 1000)
        / (observed.maps().mean(Counter.MAP_INPUT_RECORDS) + 1000);
  }

  private static BadInputException noModel(Run run) {
    String why =
        run.status() != RunStatus.SUCCEEDED
            ? "its status is " + run.status() + ". Name a successful run"
            : run.maps() == 0
                ? "it had no input and ran no map, so there is nothing to tune"
                : "its history lacks the times of the job or its tasks";
    return new BadInputException(
        "Nothing can be predicted from %s: %s.".formatted(run.jobId(), why));
  }
}
