package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.ResolvedQuestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * What the trees learn from (PStorM's section 4.4): the eight distances between a job's profile and
 * another, and how many seconds the other one moves the job's predicted time.
 */
public final class MatcherTrainingSet {
  private static final int COMPOSITES_PER_JOB = 40;
  private static final long SEED = 1;

  private MatcherTrainingSet() {}

  /** A whole run's features, and its model. */
  public record ProfiledRun(Features features, JobModel model) {
    public static ProfiledRun of(Features features, Observation observed) {
      return new ProfiledRun(features, JobModel.alone(observed));
    }
  }

  /** For each job: itself, each donor as a whole, and some composites of two donors. */
  public static List<Example> of(List<ProfiledRun> jobs, List<ProfiledRun> donors, Ranges ranges) {
    Distances distances = new Distances(ranges);
    Random random = new Random(SEED);
    List<Example> examples = new ArrayList<>();
    for (ProfiledRun job : jobs) {
      List<ProfiledRun> others =
          donors.stream()
              .filter(other -> other.features().sides().equals(job.features().sides()))
              .filter(other -> !other.equals(job))
              .toList();
      examples.add(example(job, job, job, distances));
      others.forEach(other -> examples.add(example(job, other, other, distances)));
      for (int i = 0; i < COMPOSITES_PER_JOB && others.size() > 1; i++) {
        ProfiledRun map = others.get(random.nextInt(others.size()));
        examples.add(example(job, map, others.get(random.nextInt(others.size())), distances));
      }
    }
    return examples;
  }

  private static Example example(
      ProfiledRun job, ProfiledRun map, ProfiledRun reduce, Distances distances) {
    JobModel own = job.model();
    ResolvedQuestion ran = own.asItRan();
    Map<Statistic, Double> theirs =
        new HashMap<>(reduce.features().taskFeatures(TaskType.REDUCE).statistics());
    theirs.putAll(map.features().map().statistics());
    ResolvedQuestion borrowed =
        new ResolvedQuestion(
            ran.settings(),
            ran.reducers(),
            1,
            ran.cluster(),
            StatisticOverrides.possible(theirs, own.observation(), own.data()));
    double seconds = own.withCostsOf(map.model(), reduce.model()).predict(borrowed).seconds();
    return new Example(
        distances.treeInputs(job.features(), map.features(), reduce.features()),
        Math.abs(seconds - own.predict(ran).seconds()));
  }
}
