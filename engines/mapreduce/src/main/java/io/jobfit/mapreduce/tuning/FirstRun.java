package io.jobfit.mapreduce.tuning;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Match.MatchType;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.SampleExtrapolator;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.KeptKeys;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Profiles;
import io.jobfit.mapreduce.whatif.Question;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job that has only been sampled, with what it borrows from its match. The sample gives the maps'
 * dataflow. A similar job tells how keys and output grow with the input, and the same job on the
 * same cluster supplies its costs and its skew too.
 */
public final class FirstRun {
  /** The error of scaling one task up to a job, in the logarithm of its time. */
  private static final double LEAST_ERROR = 0.15;

  /** What is added to it as the match's confidence falls to 0. */
  private static final double MOST_ADDED_ERROR = 0.2;

  /** A map whose live heap grows by less than this share of all keeps next to nothing. */
  private static final double LITTLE_KEPT = 0.05;

  private final Forecaster job;
  private final ClusterContext context;

  /**
   * Puts the profile together.
   *
   * @param matched the runs that the match names; a missing one is ignored
   * @throws BadInputException if the sample failed, or has no configuration
   */
  public FirstRun(Run sample, Match match, List<Run> matched, ClusterContext context) {
    if (!sample.canBeBaseline()) {
      throw new BadInputException(Baselines.whyNone(sample));
    }
    this.context = context;
    Observation observed = Observation.of(sample).orElseThrow();
    JobModel own = new JobModel(observed, context);
    Observation whole =
        new SampleExtrapolator(observed)
            .like(run(match.reduce(), matched).orElse(observed), mapsAlike(own));
    this.job =
        new Forecaster(
            own.scaledTo(
                whole,
                costDonor(match.map(), matched, sample, context).orElse(own),
                costDonor(match.reduce(), matched, sample, context).orElse(own)),
            LEAST_ERROR + MOST_ADDED_ERROR * (1 - match.confidence()));
  }

  /** Answers questions about the whole job, as its driver would submit it. */
  public Forecaster job() {
    return job;
  }

  public Recommendation advise(Policy policy, Question question) {
    Run whole = job.run();
    SafetyLimits limits = new SafetyLimits(job, List.of(whole), context, policy);
    return new Advisor<>(MapReduceEngine.INSTANCE, context, policy)
        .advise(
            whole,
            List.of(whole),
            () ->
                new MapReduceJob(
                    new TuningUnit(List.of(new StageModel(job, limits, 1)), question, true)));
  }

  /** Whether the job has one mapper, whose trace shows that it does not keep what it reads. */
  private static boolean mapsAlike(JobModel sample) {
    Observation observed = sample.observation();
    Field perRecord =
        Profiles.of(sample).maps().get(0).statistics().get(Statistic.MAP_MEM_PER_RECORD);
    double keptMb =
        perRecord == null
            ? 0
            : perRecord.value() * observed.maps().mean(Counter.MAP_INPUT_RECORDS) / (1 << 20);
    return observed.maps().all().get(0).trace() != null
        && observed.run().submitter() == Submitter.JAVA
        && observed.conf().entry(KeptKeys.MAPPERS_BY_INPUT.toArray(String[]::new)) == null
        && keptMb < LITTLE_KEPT * observed.settings().heapMb(TaskType.MAP);
  }

  /** A profiled task of the job's own says more about its costs than another run's history. */
  private static Optional<JobModel> costDonor(
      Match.@Nullable MatchedRun pick, List<Run> matched, Run sample, ClusterContext context) {
    return run(pick != null && pick.matchType() != MatchType.ALIKE ? pick : null, matched)
        .filter(observed -> observed.run().cluster().equals(sample.cluster()))
        .filter(
            observed ->
                observed.run().generation() == sample.generation() && !observed.run().uber())
        .filter(observed -> observed.run().profiled() || !sample.profiled())
        .map(observed -> new JobModel(observed, context));
  }

  private static Optional<Observation> run(Match.@Nullable MatchedRun pick, List<Run> matched) {
    return matched.stream()
        .filter(run -> pick != null && pick.run().is(run.cluster(), run.jobId()))
        .findFirst()
        .flatMap(Observation::of);
  }
}
