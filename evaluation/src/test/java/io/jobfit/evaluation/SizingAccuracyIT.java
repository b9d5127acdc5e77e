package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.api.ClusterOption;
import io.jobfit.api.ClusterSizer;
import io.jobfit.api.SizingAnswer;
import io.jobfit.api.SizingQuery;
import io.jobfit.cli.options.QueryFiles;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.timings.Timings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints the figures that docs/accuracy.md gives. */
class SizingAccuracyIT {
  @TempDir Path temp;

  private record Figures(double error, double coverage, double met, double overBest) {}

  @Test
  void modelsFromTheCustomBenchmarkMoveTheWorkloadWithinFifteenPercent() throws Exception {
    List<Object> command = new ArrayList<>(List.of("compare-benchmarks", "--format", "json"));
    for (String type : List.of("standard", "throttled", "single")) {
      command.addAll(
          List.of(
              Recordings.nodeTypes().resolve(type + "/custom"),
              Recordings.nodeTypes().resolve(type + "/workload")));
    }
    JsonNode rows = Commands.evaluation(command.toArray()).get("benchmarks");
    assertThat(rows.findValuesAsText("benchmark")).containsExactly("none", "custom");
    assertThat(rows.at("/1/predictions").asInt()).isEqualTo(48);
    assertThat(rows.at("/1/time_error").asDouble())
        .isLessThan(0.15)
        .isLessThan(rows.at("/0/time_error").asDouble());
    assertThat(rows.at("/1/history_error").asDouble()).isLessThan(0.15);
  }

  @Test
  void threeOfScoutsRunsPredictTheOtherClustersAndChooseWell() throws IOException {
    Figures figures = fromThreeRuns("m4.xlarge", List.of(6, 12, 24));
    assertThat(figures.error()).isLessThanOrEqualTo(0.09);
    assertThat(figures.met()).isGreaterThanOrEqualTo(0.8);
    assertThat(figures.overBest()).isLessThanOrEqualTo(0.2);
    assertThat(figures.coverage()).isBetween(0.7, 0.9);
  }

  @ParameterizedTest
  @CsvSource({
    "c4.large, 8, 16, 32",
    "r4.xlarge, 6, 12, 24",
    "m4.2xlarge, 4, 8, 12",
    "r4.large, 6, 16, 40"
  })
  void fromOtherRunsTheIntervalStillHoldsMostTimes(String type, int few, int more, int most)
      throws IOException {
    assertThat(fromThreeRuns(type, List.of(few, more, most)).coverage()).isBetween(0.6, 0.9);
  }

  private Figures fromThreeRuns(String type, List<Integer> sizes) throws IOException {
    Path file = Recordings.shared("scout-timings.csv");
    Path catalogue = Recordings.shared("ec2-node-types.csv");
    NodeCatalogue prices = QueryFiles.read(catalogue.toString(), NodeCatalogue::read);
    List<Timings.TimingRow> all = QueryFiles.read(file.toString(), Timings::read).rows();
    List<String> lines = Files.readAllLines(file);
    Predicate<Timings.TimingRow> given =
        row -> row.nodeType().equals(type) && sizes.contains(row.nodes());
    ToDoubleFunction<Timings.TimingRow> cost =
        row -> row.seconds() * row.nodes() * prices.find(row.nodeType()).orElseThrow().usdPerHour();
    List<Double> errors = new ArrayList<>();
    List<Boolean> covered = new ArrayList<>();
    List<Boolean> met = new ArrayList<>();
    List<Double> over = new ArrayList<>();
    for (List<Timings.TimingRow> own :
        all.stream().collect(Collectors.groupingBy(row -> row.job() + row.dataset())).values()) {
      Timings.TimingRow any = own.get(0);
      Stream<String> shown =
          IntStream.range(0, all.size())
              .filter(
                  i ->
                      !all.get(i).job().equals(any.job())
                          || (own.contains(all.get(i)) && given.test(all.get(i))))
              .mapToObj(i -> lines.get(i + 1));
      Path timings =
          Files.write(
              temp.resolve("timings.csv"), Stream.concat(Stream.of(lines.get(0)), shown).toList());
      SizingAnswer answer =
          ClusterSizer.from()
              .timings(timings)
              .catalogue(catalogue)
              .open()
              .answer(
                  new SizingQuery()
                      .job(any.job(), Map.of("dataset", any.dataset()))
                      .nodes(4, 48)
                      .nodeTypes(
                          own.stream()
                              .map(Timings.TimingRow::nodeType)
                              .distinct()
                              .toArray(String[]::new)));
      Map<String, ClusterOption> byName =
          answer.candidates().stream()
              .collect(Collectors.toMap(ClusterOption::toString, one -> one));
      Function<Timings.TimingRow, ClusterOption> predicted =
          row -> byName.get(row.nodes() + " × " + row.nodeType());
      List<Timings.TimingRow> completed =
          own.stream().filter(Timings.TimingRow::completed).toList();
      for (Timings.TimingRow row : completed.stream().filter(given.negate()).toList()) {
        ClusterOption guess = predicted.apply(row);
        errors.add(Math.abs(guess.seconds() / row.seconds() - 1));
        covered.add(row.seconds() >= guess.secondsLow() && row.seconds() <= guess.secondsHigh());
      }
      for (int decile = 10; decile < 100; decile += 10) {
        double deadline =
            new Percentile()
                .withEstimationType(Percentile.EstimationType.R_7)
                .evaluate(
                    completed.stream().mapToDouble(Timings.TimingRow::seconds).toArray(), decile);
        Timings.TimingRow chosen =
            own.stream()
                .filter(row -> predicted.apply(row).secondsHigh() <= deadline)
                .min(Comparator.comparingDouble(row -> predicted.apply(row).usd().orElseThrow()))
                .orElseGet(
                    () ->
                        Collections.min(
                            own,
                            Comparator.comparingDouble(row -> predicted.apply(row).seconds())));
        met.add(chosen.completed() && chosen.seconds() <= deadline);
        over.add(
            cost.applyAsDouble(chosen)
                    / completed.stream()
                        .filter(row -> row.seconds() <= deadline)
                        .mapToDouble(cost)
                        .min()
                        .orElseThrow()
                - 1);
      }
    }
    Figures figures = new Figures(median(errors), share(covered), share(met), median(over));
    System.out.println(type + " " + sizes + ": " + figures);
    return figures;
  }

  private static double median(List<Double> values) {
    return new Median().evaluate(values.stream().mapToDouble(Double::doubleValue).toArray());
  }

  private static double share(List<Boolean> values) {
    return Collections.frequency(values, true) / (double) values.size();
  }
}
