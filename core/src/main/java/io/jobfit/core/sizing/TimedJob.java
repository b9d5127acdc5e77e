package io.jobfit.core.sizing;

import io.jobfit.core.BadInputException;
import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.timings.ScalingCurve;
import io.jobfit.core.timings.ScalingCurve.TimeEstimate;
import io.jobfit.core.timings.ScalingCurve.TimedRun;
import io.jobfit.core.timings.Timings;
import io.jobfit.core.timings.Timings.TimingRow;
import io.jobfit.core.whatif.Interval;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A job of which only whole-job timings are known. Its settings stay as they were. */
final class TimedJob implements Sizable {
  /** So many sizes of cluster show where a job's curve bends. */
  private static final int SIZES_FOR_A_KNEE = 3;

  private static final int MOST_OTHER_JOBS = 50;

  private final Query.WorkloadItem item;
  private final List<TimingRow> rows;
  private final ScalingCurve curve;
  private final double inputScale;

  TimedJob(Query.WorkloadItem item, NodeEvidence evidence) {
    NodeCatalogue catalogue = evidence.catalogue();

    this.item = item;
    this.rows = rows(item, evidence.timings());
    for (TimingRow row : rows) {
      if (catalogue.find(row.nodeType()).isEmpty()) {
        throw new BadInputException(row.where() + ": " + catalogue.unknown(row.nodeType()));
      }
    }
    List<TimedRun> points = points(rows, catalogue);
    if (points.isEmpty()) {
      throw item.error(
          "no timed run of %s completed, so only lower bounds are known. Time one that does."
              .formatted(item.job()));
    }
    this.curve = new ScalingCurve(points, otherKnees(rows.get(0), evidence));
    this.inputScale = inputScale(item, rows);
  }

  private static List<TimingRow> rows(Query.WorkloadItem item, Timings timings) {
    List<TimingRow> all = timings.of(item.job());
    if (all.isEmpty()) {
      List<String> jobs = timings.rows().stream().map(TimingRow::job).distinct().toList();
      throw item.error(
          jobs.isEmpty()
              ? "a dataset names runs in a file of timings. Give one with --timings, or remove it."
              : "the timings have no job \"%s\". %s"
                  .formatted(item.job(), Spelling.hint(item.job(), jobs)));
    }
    List<String> datasets =
        all.stream().map(row -> row.dataset().toLowerCase(Locale.ROOT)).distinct().toList();
    String named = item.dataset();
    if (named == null && datasets.size() > 1) {
      throw item.error(
          "%s was timed on %s. Choose with dataset."
              .formatted(item.job(), String.join(" and ", datasets)));
    }
    if (named != null && !datasets.contains(named.toLowerCase(Locale.ROOT))) {
      throw item.error(
          "%s was not timed on \"%s\". %s"
              .formatted(item.job(), named, Spelling.hint(named, datasets)));
    }
    return all.stream()
        .filter(row -> named == null || row.dataset().equalsIgnoreCase(named))
        .toList();
  }

  private static List<TimedRun> points(List<TimingRow> rows, NodeCatalogue catalogue) {
    return rows.stream()
        .filter(TimingRow::completed)
        .flatMap(
            row ->
                catalogue
                    .find(row.nodeType())
                    .map(type -> new TimedRun(type, row.nodes(), row.seconds()))
                    .stream())
        .toList();
  }

  private static List<Double> otherKnees(TimingRow own, NodeEvidence evidence) {
    return evidence.timings().rows().stream()
        .filter(row -> !key(row).equals(key(own)))
        .collect(Collectors.groupingBy(TimedJob::key, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(rows -> points(rows, evidence.catalogue()))
        .filter(
            points ->
                points.stream().map(run -> run.nodes() * run.type().vcpus()).distinct().count()
                    >= SIZES_FOR_A_KNEE)
        .limit(MOST_OTHER_JOBS)
        .map(points -> new ScalingCurve(points, List.of()).knee())
        .toList();
  }

  private static String key(TimingRow row) {
    return (row.job() + "\n" + row.dataset()).toLowerCase(Locale.ROOT);
  }

  private static double inputScale(Query.WorkloadItem item, List<TimingRow> rows) {
    InputLayout input = item.input();
    if (input == null) {
      return item.inputScale();
    }
    OptionalDouble timed =
        rows.stream().mapToDouble(TimingRow::inputBytes).filter(bytes -> bytes > 0).average();
    if (timed.isEmpty()) {
      throw item.error(
          "the timings have no input_bytes to compare the input with. Give input_scale.");
    }
    return input.bytes() / timed.getAsDouble();
  }

  @Override
  public Placed place(ClusterShape target) throws CannotRunException {
    NodeType type = target.type();
    if (type == null) {
      throw new CannotRunException(
          item.name() + " has only timings, and they are for the types of the catalogue.");
    }
    TimeEstimate guess = curve.at(type, target.nodes(), inputScale);
    double bound = bound(type, target.nodes());
    Time time =
        new Time(
            Math.max(bound, guess.seconds()),
            0,
            guess.sigma(),
            bound > Interval.high(guess.seconds(), guess.sigma()));
    boolean timed =
        rows.stream().anyMatch(row -> row.completed() && row.nodeType().equals(type.name()));
    return new Timed(
        item.name(),
        time,
        target.nodes(),
        timed
            ? List.of()
            : List.of(
                "%s was timed on other types, and is scaled by vCPUs.".formatted(item.name())));
  }

  /** A run that was stopped would have taken longer still on fewer nodes, unless one finished. */
  private double bound(NodeType type, int nodes) {
    List<TimingRow> onType =
        rows.stream().filter(row -> row.nodeType().equals(type.name())).toList();
    List<TimingRow> finished =
        onType.stream().filter(row -> row.completed() && row.nodes() <= nodes).toList();
    return onType.stream()
        .filter(row -> !row.completed() && row.nodes() >= nodes && inputScale >= 1)
        .mapToDouble(TimingRow::seconds)
        .filter(seconds -> finished.stream().noneMatch(done -> done.seconds() < seconds))
        .max()
        .orElse(0);
  }

  @Override
  public Optional<Placed> today(int nodes) {
    return Optional.empty();
  }

  private record Timed(String name, Time time, int nodes, List<String> assumed) implements Placed {
    @Override
    public EvidenceLevel evidence() {
      return EvidenceLevel.TIMINGS;
    }

    @Override
    public Time time(int stage, double scale) {
      return time;
    }

    @Override
    public WorkloadSimulator.Load load(
        WorkloadSimulator simulator, int stage, double scale, double seconds) {
      // Its tasks are unknown, so it takes the whole cluster.
      return simulator.containers(1, 1, nodes, seconds);
    }

    @Override
    public Candidate.JobPlan plan() {
      return new Candidate.JobPlan(name, time.seconds(), List.of(), "");
    }
  }
}
