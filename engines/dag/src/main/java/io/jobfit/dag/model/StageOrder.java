package io.jobfit.dag.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What each stage waits for, and how long the driver then works before it submits it. A stage waits
 * for its parents in its own job. One that has none is taken to need all that had ended before it,
 * since the log does not show what the program did with their results.
 */
final class StageOrder {
  /** Clocks of different threads: a stage may seem to start this long before its parent ends. */
  private static final long SLACK_MS = 2;

  private final int[] byFinish;
  private final int[] endedBefore;
  private final int[][] parents;
  private final double[] driverMs;
  private final boolean[] overlaps;
  private final double lastDriverMs;

  StageOrder(List<StageObservation> stages, long durationMs) {
    int count = stages.size();
    byFinish =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingLong(i -> stages.get(i).finishMs()))
            .mapToInt(i -> i)
            .toArray();
    endedBefore = new int[count];
    parents = new int[count][];
    driverMs = new double[count];
    overlaps = new boolean[count];
    Map<Integer, Integer> latestAttempt = new HashMap<>();
    int ended = 0;
    long latestFinishMs = 0;
    for (int i = 0; i < count; i++) {
      StageObservation stage = stages.get(i);
      long submitMs = stage.stage().submitMs();
      while (byFinish[ended] < i && stages.get(byFinish[ended]).finishMs() <= submitMs + SLACK_MS) {
        ended++;
      }
      List<Integer> own = new ArrayList<>();
      long afterMs = 0;
      for (int id : stage.stage().attempt() == 0 ? stage.stage().parents() : List.<Integer>of()) {
        Integer parent = latestAttempt.get(id);
        if (parent != null
            && stages.get(parent).stage().job() == stage.stage().job()
            && stages.get(parent).finishMs() <= submitMs + SLACK_MS) {
          own.add(parent);
          afterMs = Math.max(afterMs, stages.get(parent).finishMs());
        }
      }
      if (own.isEmpty() && ended > 0) {
        afterMs = stages.get(byFinish[ended - 1]).finishMs();
      }
      parents[i] = own.stream().mapToInt(parent -> parent).toArray();
      endedBefore[i] = ended;
      driverMs[i] = submitMs - afterMs;
      overlaps[i] =
          latestFinishMs > submitMs + SLACK_MS
              || (i + 1 < count
                  && stages.get(i + 1).stage().submitMs() + SLACK_MS < stage.finishMs());
      latestFinishMs = Math.max(latestFinishMs, stage.finishMs());
      latestAttempt.put(stage.stage().id(), i);
    }
    lastDriverMs = durationMs - latestFinishMs;
  }

  /** Whether it shared the slots with another stage. */
  boolean overlaps(int stage) {
    return overlaps[stage];
  }

  Clock start() {
    return new Clock();
  }

  /** The times of one simulated run, whose stages are taken in order. */
  final class Clock {
    private final double[] endsMs = new double[byFinish.length];
    private int counted;
    private double countedEndMs;
    private double lastEndMs;

    double submitMs(int stage) {
      for (; counted < endedBefore[stage]; counted++) {
        countedEndMs = Math.max(countedEndMs, endsMs[byFinish[counted]]);
      }
      double afterMs = parents[stage].length == 0 ? countedEndMs : 0;
      for (int parent : parents[stage]) {
        afterMs = Math.max(afterMs, endsMs[parent]);
      }
      return afterMs + driverMs[stage];
    }

    void finish(int stage, double endMs) {
      endsMs[stage] = endMs;
      lastEndMs = Math.max(lastEndMs, endMs);
    }

    double runEndMs() {
      return lastEndMs + lastDriverMs;
    }
  }
}
