package io.jobfit.dag.model;

import io.jobfit.core.Medians;
import io.jobfit.dag.model.StageObservation.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a stage's tasks pay for, in milliseconds. A size is a multiple of the baseline's mean task.
 *
 * @param overheadMs by each task
 * @param dataMs for each unit of size
 * @param firstTaskMs by each slot's first task of the stage: broadcasts, classes, generated code
 * @param compileMs by a first task of size 1, half of it by the second, and so on, while the
 *     just-in-time compiler catches up
 * @param coldJvmMs by a JVM's first tasks of all
 * @param spillMsPerGb for each GB of memory that is spilled
 */
record TaskCosts(
    double overheadMs,
    double dataMs,
    double firstTaskMs,
    double compileMs,
    double coldJvmMs,
    double spillMsPerGb) {
  static final double GB = 1 << 30;

  private static final int CAUSES = 6;

  /** Like tasks differ by about this share, and groups of them by the next from run to run. */
  private static final double TASK_NOISE = 0.2;

  private static final double GROUP_NOISE = 0.08;

  // What is assumed where the tasks cannot tell, as when all of them ran in one wave.
  private static final double USUAL_OVERHEAD_MS = 20;
  private static final double USUAL_FIRST_TASK_MS = 1000;
  private static final double USUAL_COMPILE_MS = 500;
  private static final double USUAL_COLD_JVM_MS = 3000;
  private static final double USUAL_SPILL_MS_PER_GB = 10_000;
  private static final double MOST_WARM_UP_SHARE = 0.4;
  private static final double MOST_COLD_SHARE = 0.65;

  /** A quick task that reads less than this in its time is nearly all overhead. */
  private static final double SLOWEST_BYTES_PER_MS = 1000;

  private static final int REWEIGHTINGS = 3;
  private static final int SWEEPS = 200;

  /** Tasks of one run in like circumstances, by their median time. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Group(double[] causes, double ms, double count) {}

  /** The time of a task in a warm JVM that has run many like it. */
  double steadyMs(double size) {
    return overheadMs + dataMs * size;
  }

  /** What a slot loses to warming up over so many tasks, in a JVM that has run others before. */
  double warmUpMs(double size, double waves) {
    double harmonic = waves <= 1 ? 1 : 1 + Math.log((waves + 0.5) / 1.5);
    return firstTaskMs + compileMs * Math.sqrt(size) * harmonic;
  }

  double ms(Sample task) {
    return dot(asArray(), causes(task, 1));
  }

  TaskCosts times(double factor) {
    double[] costs = asArray();
    for (int i = 0; i < CAUSES; i++) {
      costs[i] *= factor;
    }
    return of(costs);
  }

  /** Sorts tasks by wave and size, each in steps of a factor of two. */
  static List<Group> groups(List<Sample> tasks, double meanSize) {
    Map<Integer, List<Sample>> alike = new TreeMap<>();
    for (Sample task : tasks) {
      int wave = task.cold() ? 0 : 1 + Integer.SIZE - Integer.numberOfLeadingZeros(task.wave());
      int size = Math.getExponent(Math.max(0.01, task.size()) * Math.sqrt(2));
      alike.computeIfAbsent(size * 64 + wave, key -> new ArrayList<>()).add(task);
    }
    List<Group> groups = new ArrayList<>();
    for (List<Sample> group : alike.values()) {
      double[] mean = new double[CAUSES];
      for (Sample task : group) {
        double[] causes = causes(task, meanSize);
        for (int i = 0; i < CAUSES; i++) {
          mean[i] += causes[i] / group.size();
        }
      }
      double ms = group.size() == 1 ? group.get(0).ms() : Medians.of(group, Sample::ms);
      groups.add(new Group(mean, ms, group.size()));
    }
    return groups;
  }

  /**
   * Least squares with no negative cost, drawn toward the usual costs and deaf to outliers.
   *
   * @param tasks the baseline's
   * @param groups of this stage's tasks in all runs
   * @param coldDeserializeMs how long the baseline's cold JVMs took to load their first task
   */
  static TaskCosts fit(List<Sample> tasks, List<Group> groups, double coldDeserializeMs) {
    double[] usual = usual(tasks, coldDeserializeMs).asArray();
    double meanMs = tasks.stream().mapToDouble(Sample::ms).average().orElseThrow();
    double[] doubt = {
      usual[0] + 0.05 * meanMs,
      meanMs,
      usual[2] + 0.3 * meanMs,
      usual[3] + 0.15 * meanMs,
      1 + 0.7 * usual[4],
      1 + 0.5 * usual[5]
    };
    double[] costs = usual.clone();
    for (int round = 0; round < REWEIGHTINGS; round++) {
      double[][] normal = new double[CAUSES][CAUSES];
      double[] target = new double[CAUSES];
      for (int i = 0; i < CAUSES; i++) {
        normal[i][i] = 1 / (doubt[i] * doubt[i]);
        target[i] = usual[i] * normal[i][i];
      }
      for (Group group : groups) {
        double fitted = round == 0 ? group.ms() : Math.max(1, dot(costs, group.causes()));
        double variance =
            group.ms()
                * fitted
                * (TASK_NOISE * TASK_NOISE / group.count() + GROUP_NOISE * GROUP_NOISE);
        double error = group.ms() - fitted;
        double weight = 1 / (variance + error * error / 4);
        for (int i = 0; i < CAUSES; i++) {
          target[i] += weight * group.causes()[i] * group.ms();
          for (int j = 0; j < CAUSES; j++) {
            normal[i][j] += weight * group.causes()[i] * group.causes()[j];
          }
        }
      }
      descend(normal, target, costs);
    }
    costs[0] = Math.max(costs[0], 1e-3);
    return of(costs);
  }

  /** Solves the normal equations one cost at a time, until none moves. */
  private static void descend(double[][] normal, double[] target, double[] costs) {
    double moved = 1;
    for (int sweep = 0; sweep < SWEEPS && moved > 1e-3; sweep++) {
      moved = 0;
      for (int i = 0; i < CAUSES; i++) {
        double next = Math.max(0, costs[i] + (target[i] - dot(normal[i], costs)) / normal[i][i]);
        moved += Math.abs(next - costs[i]) * Math.sqrt(normal[i][i]);
        costs[i] = next;
      }
    }
  }

  private static TaskCosts usual(List<Sample> tasks, double coldDeserializeMs) {
    double ms = Medians.of(tasks, Sample::ms);
    double coldMs = Medians.of(tasks, task -> task.cold() ? task.ms() : Double.NaN);
    double coldJvm =
        Double.isNaN(coldMs)
            ? coldDeserializeMs
            : Math.max(
                Math.min(coldDeserializeMs, coldMs),
                Math.min(coldDeserializeMs + USUAL_COLD_JVM_MS, MOST_COLD_SHARE * coldMs));
    double warmMs = Math.max(1, Medians.of(tasks, task -> task.ms() - (task.cold() ? coldJvm : 0)));
    double firstTask = Math.min(USUAL_FIRST_TASK_MS, MOST_WARM_UP_SHARE * warmMs);
    double compile = Math.min(USUAL_COMPILE_MS, MOST_WARM_UP_SHARE * warmMs / 2);
    // The least that a task spent outside its own code: on being sent, loaded and reported.
    double launchMs =
        tasks.stream()
            .filter(task -> !task.cold() && task.metrics().runMs() > 0)
            .mapToDouble(task -> task.metrics().durationMs() - task.metrics().runMs())
            .min()
            .orElse(0);
    double mostDataMs =
        Medians.of(tasks, task -> (double) task.metrics().readBytes()) / SLOWEST_BYTES_PER_MS;
    double overhead =
        Math.min(
            Math.max(0, launchMs) + USUAL_OVERHEAD_MS, Math.max(warmMs / 2, warmMs - mostDataMs));
    double spilledGb =
        tasks.stream().mapToDouble(task -> task.metrics().memorySpillBytes()).average().orElse(0)
            / GB;
    double spill = Math.min(USUAL_SPILL_MS_PER_GB, ms / 2 / spilledGb);
    return new TaskCosts(overhead, warmMs - overhead, firstTask, compile, coldJvm, spill);
  }

  private static double[] causes(Sample task, double meanSize) {
    double size = task.size() * meanSize;
    return new double[] {
      1,
      size,
      task.wave() == 0 ? 1 : 0,
      Math.sqrt(size) / (1 + task.wave()),
      task.cold() ? 1 : 0,
      task.metrics().memorySpillBytes() / GB
    };
  }

  private double[] asArray() {
    return new double[] {overheadMs, dataMs, firstTaskMs, compileMs, coldJvmMs, spillMsPerGb};
  }

  private static TaskCosts of(double[] costs) {
    return new TaskCosts(costs[0], costs[1], costs[2], costs[3], costs[4], costs[5]);
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < CAUSES; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
