package io.jobfit.core.findings;

import io.jobfit.core.Medians;
import io.jobfit.core.findings.Finding.FindingType;
import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.text.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether a family has become slower than it was, and what changed. */
public final class Regressions {
  private static final double SLOWER = 1.25;

  /** With the same settings it takes more to rule out a slow night. */
  private static final double SLOWER_AS_SET = 1.5;

  private static final double LEAST_SECONDS = 5;
  private static final int LEAST_EARLIER_AS_SET = 3;

  /**
   * What an engine knows of its runs.
   *
   * @param <T> a successful run
   */
  public interface Differences<T> {
    JobRun run(T run);

    double seconds(T run);

    double gbSeconds(T run);

    /** A phrase for each setting that has changed. */
    List<String> settings(T before, T after);

    double inputGrowth(T before, T after);

    /** False if the history does not show it. */
    default boolean codeChanged(T before, T after) {
      return false;
    }
  }

  private Regressions() {}

  /**
   * Given its latest successful runs, oldest first, without those that another finding explains.
   */
  public static <T> Optional<Finding> of(List<T> runs, Differences<T> differences) {
    if (runs.isEmpty()) {
      return Optional.empty();
    }
    int last = runs.size() - 1;
    int since = last;
    while (since > 0 && differences.settings(runs.get(since - 1), runs.get(last)).isEmpty()) {
      since--;
    }
    Optional<Finding> sinceChanged =
        since > 0 ? compare(differences, runs, since, SLOWER) : Optional.empty();
    int alike = last - since;
    return sinceChanged.isEmpty() && alike >= LEAST_EARLIER_AS_SET
        ? compare(differences, runs.subList(since, last + 1), alike, SLOWER_AS_SET)
        : sinceChanged;
  }

  private static <T> Optional<Finding> compare(
      Differences<T> differences, List<T> runs, int since, double slower) {
    List<T> earlier = runs.subList(0, since);
    List<T> lately = runs.subList(since, runs.size());
    double then = Medians.of(earlier, differences::seconds);
    double now = Medians.of(lately, differences::seconds);
    boolean oneUsualRun =
        lately.size() == 1
            && earlier.stream().anyMatch(run -> differences.seconds(run) * 1.1 >= now);
    if (now < slower * then || now - then < LEAST_SECONDS || oneUsualRun) {
      return Optional.empty();
    }
    T before = earlier.get(since - 1);
    T after = lately.get(lately.size() - 1);
    List<String> changes = new ArrayList<>(differences.settings(before, after));
    double growth = differences.inputGrowth(before, after);
    boolean byData = growth >= Math.sqrt(now / then);
    boolean bySetting = !byData && !changes.isEmpty();
    boolean byCode = differences.codeChanged(before, after);
    if (byCode) {
      changes.add("its code");
    }
    if (growth > 1.1) {
      changes.add("the input grew by " + Quantity.percent(growth - 1));
    }
    double addedGbSeconds =
        Medians.of(lately, differences::gbSeconds) - Medians.of(earlier, differences::gbSeconds);
    return Optional.of(
        new Finding(
            FindingType.REGRESSION,
            null,
            byData
                ? FixType.DATA
                : bySetting ? FixType.SETTING : byCode ? FixType.CODE : FixType.UNKNOWN,
            now - then,
            Math.max(0, addedGbSeconds),
            "Since %s it takes %s, where it took %s. %s."
                .formatted(
                    differences.run(lately.get(0)).jobId(),
                    Quantity.seconds(now),
                    Quantity.seconds(then),
                    changes.isEmpty()
                        ? "Its settings and input are as before"
                        : "What changed: " + String.join("; ", changes)),
            byData
                ? "Check that it needs all of the new input."
                : bySetting
                    ? "Restore the earlier settings."
                    : "Look for a change in its code, or for other load on the cluster."));
  }
}
