package io.jobfit.mapreduce.whatif;

import io.jobfit.core.findings.PhaseTime;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Where a run's time went: the job's stages as they were seen, and its mean tasks' as modelled. */
public final class TimeBreakdown {

  private TimeBreakdown() {}

  public static List<PhaseTime> of(JobModel model) {
    Observation observed = model.observation();
    List<PhaseTime> parts = new ArrayList<>(parts("job", stages(observed)));
    Prediction replay = model.predict(model.asItRan());
    for (TaskType side : TaskType.values()) {
      if (!observed.tasks(side).isEmpty()) {
        parts.addAll(parts(side.noun(), phases(observed, side, replay.tasks(side).times())));
      }
    }
    return parts;
  }

  private static Map<String, Double> stages(Observation observed) {
    double first = observed.sinceLaunch(observed.maps().all().get(0).startMs());
    double mapsEnd = observed.sinceLaunch(observed.maps().lastFinishMs());
    double tasksEnd = Math.max(mapsEnd, observed.sinceLaunch(observed.reduces().lastFinishMs()));
    double reducersStart =
        observed.reduces().isEmpty()
            ? mapsEnd
            : Math.max(mapsEnd, observed.sinceLaunch(observed.reduces().all().get(0).startMs()));
    Map<String, Double> stages = new LinkedHashMap<>();
    stages.put("waiting for the first map", first);
    stages.put("maps", mapsEnd - first);
    stages.put("waiting for the first reducer", reducersStart - mapsEnd);
    stages.put("reducers, after the last map", tasksEnd - reducersStart);
    stages.put("commit", observed.seconds() - tasksEnd);
    stages.put("restart of the application master", observed.restartSeconds());
    return stages;
  }

  private static Map<String, Double> phases(Observation observed, TaskType side, PhaseTimes times) {
    Tasks tasks = observed.tasks(side);
    Map<String, Double> phases = new LinkedHashMap<>();
    for (Phase phase : Phase.values()) {
      phases.merge(
          phase.reported().name().toLowerCase(Locale.ROOT), times.seconds(phase), Double::sum);
    }
    Tasks marked = tasks.where(Attempt::hasShuffleMarks);
    if (side == TaskType.REDUCE && !marked.isEmpty()) {
      return asRecorded(
          observed,
          marked,
          phases,
          startSeconds(observed, side, times) - times.seconds(Phase.CLEANUP));
    }
    double wall = tasks.mean(Attempt::seconds);
    double beyond = Math.max(0, wall - times.total());
    double waiting = Math.min(beyond, wall - observed.meanWorkSeconds(side));
    phases.put("waiting for the last map", waiting);
    phases.put("slowed by other tasks", beyond - waiting);
    return phases;
  }

  /**
   * What a task takes even with no data. The fit puts any wait in a reducer's shuffle down to its
   * start, which cannot have taken longer than a whole map.
   */
  public static double startSeconds(Observation observed, TaskType side, PhaseTimes times) {
    double shortestMap = -observed.maps().max(map -> -map.seconds());
    return side == TaskType.MAP
        ? times.fixed()
        : Math.min(times.seconds(Phase.SETUP), shortestMap) + times.seconds(Phase.CLEANUP);
  }

  /**
   * A reducer's history marks the ends of its shuffle and its merge. The model only divides what
   * lies between the marks.
   */
  private static Map<String, Double> asRecorded(
      Observation observed, Tasks reducers, Map<String, Double> modelled, double start) {
    long mapsEnd = observed.maps().lastFinishMs();
    double untilShuffled = reducers.mean(task -> task.shuffleFinishMs() - task.startMs()) / 1000;
    double early =
        reducers.mean(
                task -> Math.max(0, Math.min(mapsEnd, task.shuffleFinishMs()) - task.startMs()))
            / 1000;
    double setup = Math.min(start, untilShuffled);
    double waiting =
        Math.max(0, Math.min(early, untilShuffled - setup - modelled.getOrDefault("shuffle", 0.0)));
    Map<String, Double> phases = new LinkedHashMap<>();
    phases.put("setup", setup);
    phases.put("shuffle", untilShuffled - setup - waiting);
    phases.put("merge", reducers.mean(task -> task.sortFinishMs() - task.shuffleFinishMs()) / 1000);
    List<String> last = List.of("reduce", "write", "cleanup");
    double recorded = reducers.mean(task -> task.finishMs() - task.sortFinishMs()) / 1000;
    double alone = last.stream().mapToDouble(phase -> modelled.getOrDefault(phase, 0.0)).sum();
    last.forEach(
        phase ->
            phases.put(
                phase,
                modelled.getOrDefault(phase, 0.0) * (alone > recorded ? recorded / alone : 1)));
    phases.put("waiting for the last map", waiting);
    phases.put("slowed by other tasks", Math.max(0, recorded - alone));
    return phases;
  }

  private static List<PhaseTime> parts(String whole, Map<String, Double> seconds) {
    double total = seconds.values().stream().mapToDouble(Double::doubleValue).sum();
    return seconds.entrySet().stream()
        .filter(part -> part.getValue() >= 0.005)
        .map(part -> new PhaseTime(whole, part.getKey(), part.getValue(), part.getValue() / total))
        .toList();
  }
}
