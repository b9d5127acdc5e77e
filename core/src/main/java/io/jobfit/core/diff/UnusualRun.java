package io.jobfit.core.diff;

import io.jobfit.core.cost.JobLabel;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.text.Quantity;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run that took far longer than its family's usual one, from submission to finish.
 *
 * @param cause the {@link Cause} that added most, or {@code queue}
 */
public record UnusualRun(
    String cluster,
    JobLabel job,
    String jobId,
    long startMs,
    double seconds,
    @Nullable Double queueSeconds,
    String usualJobId,
    double usualSeconds,
    String cause,
    double causeSeconds,
    String detail)
    implements Serializable {
  private static final int COMPARED = 7;
  private static final int LEAST_COMPARED = 3;
  private static final double SLOWER = 1.5;
  private static final double LEAST_SECONDS = 10;

  /**
   * The one of median length among its family's latest successes before it, or else its first after
   * it.
   */
  public static <R extends JobRun> Optional<R> usualFor(R run, List<R> runs) {
    List<R> earlier = earlier(run, runs);
    return median(
        earlier.isEmpty()
            ? successes(run, runs).sorted(JobRun.OLDEST_FIRST).limit(COMPARED).toList()
            : earlier);
  }

  /**
   * Among the successful runs of a family or script that began at this time or later. The length of
   * a shell or a launcher says nothing.
   */
  public static <R extends JobRun> List<UnusualRun> since(
      long fromMs, List<R> runs, JobModeler<R> modeler) {
    List<UnusualRun> unusual = new ArrayList<>();
    for (R run : runs) {
      List<R> earlier =
          run.startMs() >= fromMs
                  && run.status() == RunStatus.SUCCEEDED
                  && modeler.whyLeaveAlone(run).isEmpty()
              ? earlier(run, runs)
              : List.of();
      if (earlier.size() >= LEAST_COMPARED) {
        R usual = median(earlier).orElseThrow();
        if (run.seconds() != null && isFarLonger(elapsed(run), elapsed(usual))) {
          unusual.add(of(RunDiff.of(modeler, usual, run)));
        }
      }
    }
    return unusual;
  }

  private static boolean isFarLonger(double seconds, double usual) {
    return seconds >= Math.max(SLOWER * usual, usual + LEAST_SECONDS);
  }

  /** Whether a run could be one, by the summaries of its family's runs, oldest first. */
  public static boolean mayBe(RunSummary run, List<RunSummary> family) {
    double[] earlier =
        family.stream()
            .filter(
                other ->
                    other.status() == RunStatus.SUCCEEDED
                        && other.seconds() != null
                        && RunSummary.OLDEST_FIRST.compare(other, run) < 0)
            .mapToDouble(UnusualRun::elapsed)
            .toArray();
    double[] latest =
        Arrays.stream(earlier).skip(Math.max(0, earlier.length - COMPARED)).sorted().toArray();
    return latest.length >= LEAST_COMPARED
        && isFarLonger(elapsed(run), latest[(latest.length - 1) / 2]);
  }

  private static double elapsed(RunSummary run) {
    long from = Math.min(run.startMs(), Objects.requireNonNullElse(run.submitMs(), run.startMs()));
    return (Objects.requireNonNullElse(run.finishMs(), from) - from) / 1000.0;
  }

  private static UnusualRun of(RunDiff diff) {
    JobRun run = diff.b();
    RunDiff.CauseShare most =
        Collections.max(diff.causes(), Comparator.comparingDouble(RunDiff.CauseShare::seconds));
    double queued = queued(run) - queued(diff.a());
    boolean byQueue = queued > most.seconds();
    return new UnusualRun(
        run.cluster(),
        new JobLabel(run.unitKey(), run.family(), run.name(), run.user(), run.queue()),
        run.jobId(),
        run.startMs(),
        seconds(run),
        RunDiff.queueSeconds(run),
        diff.a().jobId(),
        seconds(diff.a()),
        byQueue ? "queue" : most.cause().label(),
        Math.max(queued, most.seconds()),
        byQueue
            ? "It waited %s in the queue, and before %s."
                .formatted(Quantity.seconds(queued(run)), Quantity.seconds(queued(diff.a())))
            : most.detail());
  }

  private static <R extends JobRun> Stream<R> successes(R run, List<R> runs) {
    return runs.stream()
        .filter(
            other ->
                other.family().equals(run.family())
                    && !other.jobId().equals(run.jobId())
                    && other.status() == RunStatus.SUCCEEDED
                    && other.seconds() != null);
  }

  private static <R extends JobRun> List<R> earlier(R run, List<R> runs) {
    return successes(run, runs)
        .filter(other -> JobRun.OLDEST_FIRST.compare(other, run) < 0)
        .sorted(JobRun.OLDEST_FIRST.reversed())
        .limit(COMPARED)
        .toList();
  }

  private static <R extends JobRun> Optional<R> median(List<R> runs) {
    return runs.stream()
        .sorted(Comparator.comparingDouble(UnusualRun::elapsed))
        .skip(Math.max(0, runs.size() - 1) / 2)
        .findFirst();
  }

  private static double elapsed(JobRun run) {
    return queued(run) + seconds(run);
  }

  private static double queued(JobRun run) {
    return Objects.requireNonNullElse(RunDiff.queueSeconds(run), 0.0);
  }

  private static double seconds(JobRun run) {
    return Objects.requireNonNull(run.seconds());
  }
}
