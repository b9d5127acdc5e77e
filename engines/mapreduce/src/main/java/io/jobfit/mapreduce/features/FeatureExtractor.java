package io.jobfit.mapreduce.features;

import io.jobfit.contract.ScriptTerms;
import io.jobfit.contract.Stamps;
import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Statistics;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.trace.LogicalInputs;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Profiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the features of a run. They depend on that run and its code alone. */
public final class FeatureExtractor {
  private FeatureExtractor() {}

  /**
   * The whole job's features, and then each input's if it has several. Empty if it has no model.
   */
  public static List<Features> of(Run run, CodeLibrary code) {
    Observation observed = Observation.of(run).orElse(null);
    if (observed == null) {
      return List.of();
    }
    JobModel model = JobModel.alone(observed);
    JobProfile profile = Profiles.of(model);
    ClassNames classes = new ClassNames(observed, code);
    TaskProfile reducers = profile.reduce();
    TaskFeatures reduce =
        reducers == null
            ? null
            : taskFeatures(classes, TaskType.REDUCE, observed, model.data(), reducers);
    List<TaskFeatures> maps = new ArrayList<>();
    TaskProfile largest =
        Collections.max(profile.maps(), Comparator.comparingInt(TaskProfile::tasks));
    maps.add(taskFeatures(classes, TaskType.MAP, observed, model.data(), largest));
    if (profile.maps().size() > 1) {
      for (Tasks tasks :
          LogicalInputs.of(observed.maps(), List.of(observed.conf().inputs().split(",", -1)))
              .values()) {
        Observation part = observed.withMaps(tasks);
        TaskProfile costs = profile.maps().get(maps.size() - 1);
        maps.add(taskFeatures(classes, TaskType.MAP, part, Dataflow.of(part), costs));
      }
    }
    double bytes = observed.conf().number(observed.inputBytes(), Stamps.SAMPLE_INPUT_BYTES);
    String terms = run.lineage().keyParts().getOrDefault(ScriptTerms.NAME, "");
    return IntStream.range(0, maps.size())
        .mapToObj(
            i -> new Features(Features.Identity.of(run), i, bytes, terms, maps.get(i), reduce))
        .toList();
  }

  /**
   * The features of the whole job.
   *
   * @throws BadInputException if the run failed, or its history does not time its tasks
   */
  public static Features probe(Run run, CodeLibrary code) {
    return of(run, code).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has no profile to match, since it did not succeed or its history has no task times."
                        .formatted(run.jobId())));
  }

  /** Statistics come from counters even where there are traces, so that all runs compare alike. */
  private static TaskFeatures taskFeatures(
      ClassNames classes, TaskType side, Observation observed, Dataflow data, TaskProfile profile) {
    Map<Statistic, Field> statistics = Statistics.of(observed, data, side);
    return new TaskFeatures(
        classes.of(side), classes.graph(side), known(statistics), known(profile.costFactors()));
  }

  private static <K> Map<K, Double> known(Map<K, Field> fields) {
    return fields.entrySet().stream()
        .filter(field -> field.getValue().origin() != Origin.ASSUMED)
        .collect(Collectors.toMap(Map.Entry::getKey, field -> field.getValue().value()));
  }
}
