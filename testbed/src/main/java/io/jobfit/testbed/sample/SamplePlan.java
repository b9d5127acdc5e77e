package io.jobfit.testbed.sample;

import java.util.List;
import java.util.stream.Stream;

/** Every run of the sample. A job has at most one fault, and is otherwise set to fit its needs. */
final class SamplePlan {
  private SamplePlan() {}

  static List<SampleRun> runs() {
    return Stream.of(
            tooLittleSortBuffer(),
            farTooMuchMemory(),
            tinySplits(),
            oneReducer(),
            outOfHeap(),
            wellSet())
        .flatMap(List::stream)
        .toList();
  }

  /** The last run of each job that has a fault in its settings, before it is mended. */
  static List<SampleRun> badlySet() {
    return Stream.of(tooLittleSortBuffer(), farTooMuchMemory(), tinySplits(), oneReducer())
        .map(runs -> runs.get(runs.size() - 2))
        .toList();
  }

  private static List<SampleRun> tooLittleSortBuffer() {
    SampleRun first =
        SampleRun.of(SampleJob.SESSIONIZE)
            .mapContainer(256)
            .sortBuffer(1)
            .reducers(1)
            .reduceContainer(256);
    SampleRun last = first.nextDay();
    return List.of(first, last, last.mended().sortBuffer(50));
  }

  private static List<SampleRun> farTooMuchMemory() {
    SampleRun first =
        SampleRun.of(SampleJob.BROWSER_TRAFFIC)
            .mapContainer(896)
            .sortBuffer(50)
            .reducers(1)
            .reduceContainer(896)
            .jsonHistory();
    SampleRun last = first.nextDay();
    return List.of(first, last, last.mended().mapContainer(256).reduceContainer(256));
  }

  private static List<SampleRun> tinySplits() {
    SampleRun first =
        SampleRun.of(SampleJob.ERROR_SCAN)
            .largestSplit(6)
            .mapContainer(256)
            .sortBuffer(8)
            .reducers(1)
            .reduceContainer(256);
    SampleRun last = first.nextDay();
    return List.of(first, last, last.mended().largestSplit(58));
  }

  private static List<SampleRun> oneReducer() {
    SampleRun first =
        SampleRun.of(SampleJob.VISITOR_SCORES)
            .mapContainer(256)
            .sortBuffer(16)
            .reducers(2)
            .reduceContainer(256);
    SampleRun second = first.nextDay().reducers(1);
    SampleRun last = second.nextDay();
    return List.of(first, second, last, last.mended().reducers(2));
  }

  private static List<SampleRun> outOfHeap() {
    return List.of(
        SampleRun.of(SampleJob.PAGE_INDEX)
            .mapContainer(256)
            .sortBuffer(512)
            .reducers(1)
            .reduceContainer(256)
            .with("mapreduce.map.maxattempts", 2));
  }

  private static List<SampleRun> wellSet() {
    SampleRun combining =
        SampleRun.of(SampleJob.PAGE_VIEWS)
            .mapContainer(256)
            .sortBuffer(50)
            .reducers(1)
            .reduceContainer(256);
    SampleRun mapOnly =
        SampleRun.of(SampleJob.MASK_VISITORS).mapContainer(256).reducers(0).jsonHistory();
    return List.of(combining, combining.nextDay(), mapOnly, mapOnly.nextDay());
  }
}
