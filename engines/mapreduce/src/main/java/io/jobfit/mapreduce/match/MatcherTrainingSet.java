package io.jobfit.mapreduce.match;

import io.jobfit.core.sizing.InputLayout;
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
 * What the trees learn from (PStorM's section 5.1): the eight distances between a job's profile and
 * another, and how many seconds the other one moves the job's predicted time. The time is that on
 * the paper's input and cluster, since on little input it is mostly the start of JVMs.
 */
public final class MatcherTrainingSet {
  public static final double INPUT_BYTES = 35e9;
  public static final int NODES = 15;
  private static final int SPLITS = 571;

  /** The paper gives no count. Many would outweigh the few perfect matches and twins. */
  public static final int COMPOSITES_PER_JOB = 10;

  private static final long SEED = 1;

  private MatcherTrainingSet() {}

  /** A whole run's features, its model on the paper's input, and the seconds that predicts. */
  public record ProfiledRun(Features features, JobModel model, double seconds) {
    public static ProfiledRun of(Features features, Observation observed) {
      // So many files that cannot be split give the paper's maps, whatever the job's settings.
      InputLayout input = new InputLayout((long) INPUT_BYTES, Map.of(), SPLITS, 0, 0);
      JobModel model = JobModel.alone(observed).unshared().reading(input);
      return new ProfiledRun(
          features, model, model.predict(atPapersScale(model, StatisticOverrides.NONE)).seconds());
    }
  }

  /** For each job: itself, each donor as a whole, and so many composites of two donors. */
  public static List<Example> of(
      List<ProfiledRun> jobs, List<ProfiledRun> donors, Ranges ranges, int composites) {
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
      for (int i = 0; i < composites && others.size() > 1; i++) {
        ProfiledRun map = others.get(random.nextInt(others.size()));
        examples.add(example(job, map, others.get(random.nextInt(others.size())), distances));
      }
    }
    return examples;
  }

  private static Example example(
      ProfiledRun job, ProfiledRun map, ProfiledRun reduce, Distances distances) {
    JobModel own = job.model();

    Map<Statistic, Double> theirs =
        new HashMap<>(reduce.features().taskFeatures(TaskType.REDUCE).statistics());
    theirs.putAll(map.features().map().statistics());
    ResolvedQuestion borrowed =
        atPapersScale(own, StatisticOverrides.possible(theirs, own.observation(), own.data()));
    double seconds = own.withCostsOf(map.model(), reduce.model()).predict(borrowed).seconds();
    return new Example(
        distances.treeInputs(job.features(), map.features(), reduce.features()),
        Math.abs(seconds - job.seconds()));
  }

  /** A job that reads no files has as many maps as the others, each as large as its own were. */
  private static ResolvedQuestion atPapersScale(JobModel job, StatisticOverrides statistics) {
    Observation observed = job.observation();
    ResolvedQuestion ran = job.asItRan();
    double scale =
        observed.readsFiles()
            ? INPUT_BYTES / observed.inputBytes()
            : SPLITS / (double) observed.mapCount();
    return new ResolvedQuestion(
        ran.settings(), ran.reducers(), scale, ran.cluster().withNodes(NODES), statistics);
  }
}
