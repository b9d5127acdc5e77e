package io.jobfit.mapreduce.sitewide;

import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The site values worth trying. They depend on the site file alone, so all jobs try the same. */
final class SiteDefaultCandidates {
  /** Jobs that nobody has seen inherit these too, so neither list goes as low as one job could. */
  private static final int[] CONTAINERS_MB = {
    32768, 24576, 16384, 12288, 8192, 6144, 5120, 4096, 3072, 2560, 2048, 1536, 1024, 768, 512
  };

  private static final int[] BUFFERS_MB = {1024, 768, 512, 384, 256, 192, 100};
  private static final double[] HEAP_SHARES = {0.8, 0.7, 0.6};

  private SiteDefaultCandidates() {}

  /**
   * Each candidate has a smaller container than the site has now, and lists only what changes. The
   * smallest change comes first. There is none unless all that the side inherits is known.
   */
  static List<Changes> of(SiteFile file, TaskType side) {
    Settings now = file.settings();
    boolean derivesHeap = now.get(side.heap()) <= 0;
    if (!file.values().keySet().containsAll(Inheritance.settings(side))
        || (derivesHeap && file.text(Setting.HEAP_RATIO).isEmpty())) {
      return List.of();
    }
    return IntStream.of(CONTAINERS_MB)
        .filter(container -> container < now.containerMb(side))
        .mapToObj(container -> Changes.NONE.with(side.container(), container))
        .flatMap(candidate -> derivesHeap ? Stream.of(candidate) : withHeaps(candidate, file, side))
        .flatMap(
            candidate -> side == TaskType.MAP ? withBuffers(candidate, now) : Stream.of(candidate))
        .distinct()
        .toList();
  }

  private static Stream<Changes> withHeaps(Changes candidate, SiteFile file, TaskType side) {
    JvmOptions options = file.options(side);
    return Arrays.stream(HEAP_SHARES)
        .map(share -> Math.floor(share * candidate.get(side.container())))
        .filter(
            heap ->
                heap >= options.maxHeapMb()
                    || (options.rewritable() && heap > options.leastHeapMb()))
        .mapToObj(
            heap -> heap >= options.maxHeapMb() ? candidate : candidate.with(side.heap(), heap));
  }

  /** The buffer takes at most half of the heap. */
  private static Stream<Changes> withBuffers(Changes candidate, Settings now) {
    Stream<Changes> smaller =
        IntStream.of(BUFFERS_MB)
            .filter(buffer -> buffer < now.get(Setting.SORT_MB))
            .mapToObj(buffer -> candidate.with(Setting.SORT_MB, buffer));
    return Stream.concat(Stream.of(candidate), smaller)
        .filter(
            sized ->
                2 * now.with(sized).get(Setting.SORT_MB)
                    <= now.with(candidate).heapMb(TaskType.MAP));
  }
}
