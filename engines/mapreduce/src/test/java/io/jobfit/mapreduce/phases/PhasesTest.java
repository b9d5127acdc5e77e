package io.jobfit.mapreduce.phases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.mapreduce.phases.CombinerCurve.Point;
import io.jobfit.mapreduce.phases.CombinerCurve.Spills;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhasesTest {
  private static final PhaseWork IGNORED = (phase, factor, units) -> {};
  private static final Settings YARN = Settings.defaults(Generation.YARN);
  private static final ShuffleData DATA =
      new ShuffleData(
          100, 100, new CombinerCurve(List.of()), false, new Compression(CodecType.DEFLATE, 0.25));

  @Property(seed = "1")
  void mergePassesRewriteWhatHadoopsMergerWould(
      @ForAll @IntRange(min = 1, max = 3000) int segments,
      @ForAll @IntRange(min = 2, max = 100) int factor) {
    PriorityQueue<Integer> sizes = new PriorityQueue<>();
    for (int i = 0; i < segments; i++) {
      sizes.add(1);
    }
    int rewritten = 0;
    int remainder = (segments - 1) % (factor - 1);
    for (int width = remainder == 0 ? factor : remainder + 1;
        sizes.size() > factor;
        width = factor) {
      int merged = 0;
      for (int i = 0; i < width; i++) {
        merged += sizes.remove();
      }
      rewritten += merged;
      sizes.add(merged);
    }
    assertThat(Merges.rewritten(segments, factor)).isEqualTo(rewritten);
  }

  @Test
  void eachRecordTakesSixteenMoreBytesOfTheBuffer() {
    // 80% of 100 MB is 83,886,080 bytes.
    assertThat(MapTask.recordsPerSpill(16, YARN, Generation.YARN)).isEqualTo(2_621_440);
  }

  @Test
  void hadoop1SpillsWhenItsMetadataIsFull() {
    Settings settings = Settings.defaults(Generation.HADOOP_1);
    assertThat(MapTask.recordsPerSpill(16, settings, Generation.HADOOP_1)).isEqualTo(262_144);
    assertThat(MapTask.recordsPerSpill(1000, settings, Generation.HADOOP_1)).isEqualTo(79_691);
  }

  @Test
  void recordsAreWrittenOnceWithOneSpillAndTwiceWithAMerge() {
    assertThat(map(500_000, YARN).spilledRecords()).isEqualTo(500_000);
    assertThat(map(2_000_000, YARN).spills()).isEqualTo(3);
    assertThat(map(2_000_000, YARN).spilledRecords()).isEqualTo(4_000_000);
  }

  /** A spill holds 735,842 records, and 183,960 more fit beside it. */
  @ParameterizedTest
  @CsvSource({"900000, false", "950000, true"})
  void aMapWaitsForItsSpillOnlyIfItsLastRecordsOverflowTheBuffer(double records, boolean waits) {
    Set<Phase> phases = EnumSet.noneOf(Phase.class);
    MapFlow flow = new MapFlow(0, records, records, records * 98, 0);
    MapTask task =
        MapTask.run(
            flow, DATA, YARN, 1, Generation.YARN, (phase, factor, units) -> phases.add(phase));

    assertThat(task.spills()).isEqualTo(2);
    assertThat(phases.contains(Phase.SPILL)).isEqualTo(waits);
  }

  @Property(seed = "1")
  void largerSortBufferNeverSpillsMore(
      @ForAll @IntRange(min = 1, max = 50_000_000) int records,
      @ForAll @IntRange(min = 1, max = 1000) int mb) {
    assertThat(map(records, YARN.with(Setting.SORT_MB, 2.0 * mb)).spills())
        .isLessThanOrEqualTo(map(records, YARN.with(Setting.SORT_MB, mb)).spills());
  }

  @Test
  void compressionShrinksTheShuffleByTheMeasuredRatio() {
    assertThat(map(1000, YARN.with(Setting.COMPRESS_MAP_OUTPUT, 1)).finalBytes()).isEqualTo(25_000);
  }

  @Test
  void dataThatOneCodecCannotCompressStaysWholeWithAnother() {
    assertThat(new Compression(CodecType.FAST, 1).ratioWith(CodecType.BZIP2, true)).isEqualTo(1);
  }

  @Test
  void theRecordsThatACombinerWouldTakeOutCompressToNextToNothing() {
    Compression combined = new Compression(CodecType.FAST, 0.5, true, 0.9);
    double uncombined = combined.ratioWith(CodecType.FAST, false);

    assertThat(combined.ratioWith(CodecType.FAST, true)).isEqualTo(0.5);
    assertThat(uncombined).isBetween(0.05, 0.1);
    assertThat(
            new Compression(CodecType.FAST, uncombined, false, 0.9).ratioWith(CodecType.FAST, true))
        .isCloseTo(0.5, withinPercentage(1e-6));
  }

  @Test
  void combinerCurveFollowsUniformKeysBetweenWhatWasSeen() {
    CombinerCurve curve =
        new CombinerCurve(
            List.of(
                new Point(2e4, distinct(2e4)), new Point(1e6, distinct(1e6)), new Point(1e8, 1e4)));
    assertThat(curve.left(2e4)).isCloseTo(distinct(2e4), withinPercentage(0.01));
    assertThat(curve.left(2e5)).isCloseTo(distinct(2e5), withinPercentage(2));
    assertThat(curve.left(1e9)).isCloseTo(1e4, withinPercentage(2));
  }

  @ParameterizedTest
  @CsvSource({"0, 20000", "0.8, 200000", "1, 50000", "1, 1000000", "1.3, 200000"})
  void combinerCurveFollowsSkewedKeysBelowWhatWasSeen(double exponent, int keys) {
    DoubleUnaryOperator left = skewedKeys(exponent, keys);
    CombinerCurve curve =
        CombinerCurve.through(
            new Spills(5e5, 5e5, left.applyAsDouble(5e5)),
            List.of(new Point(5e6, left.applyAsDouble(5e6))));
    for (double records : new double[] {1e5, 2.5e5, 2e6}) {
      assertThat(curve.left(records)).isCloseTo(left.applyAsDouble(records), withinPercentage(5));
    }
  }

  @Test
  void shortLastSpillIsNotTakenForAFullOnesShare() {
    // The full spill has nearly all keys, and the last has a third of them in 3% of the records.
    DoubleUnaryOperator left = skewedKeys(1, 50_000);
    CombinerCurve curve =
        CombinerCurve.through(
            new Spills(3.1e6, 3e6, left.applyAsDouble(3e6) + left.applyAsDouble(1e5)),
            List.of(new Point(6.2e6, left.applyAsDouble(6.2e6))));
    for (double records : new double[] {3e4, 1e5, 1.5e6, 3e6}) {
      assertThat(curve.left(records)).isCloseTo(left.applyAsDouble(records), withinPercentage(5));
    }
  }

  /** Keys that come in runs, hardly repeat or are all one follow no Zipf's law. */
  @ParameterizedTest
  @CsvSource({"8e5, 8e6", "3.2e6, 3.2e7", "3.2e6, 100", "4, 1", "4e4, 0", "1e5, 3e7"})
  void combinerCurveLeavesWhatTheSpillsDidWhateverTheKeys(double left, double groups) {
    Spills spills = new Spills(3.2e6, 1e6, left);
    CombinerCurve curve = CombinerCurve.through(spills, List.of(new Point(3.2e7, groups)));
    assertThat(spills.leftBy(curve::left)).isCloseTo(left, withinPercentage(1));
  }

  /** How many distinct keys a batch of records has. */
  private static DoubleUnaryOperator skewedKeys(double exponent, int keys) {
    double[] weights =
        IntStream.rangeClosed(1, keys).mapToDouble(rank -> Math.pow(rank + 2, -exponent)).toArray();
    double mass = Arrays.stream(weights).sum();
    return records ->
        Arrays.stream(weights).map(weight -> 1 - Math.exp(-records * weight / mass)).sum();
  }

  @Test
  void reducerWritesItsInputToDiskUnlessItMayKeepIt() {
    ReduceFlow flow = new ReduceFlow(1e6, 1e5, 0.1, 0, 50, 5);
    assertThat(reduce(flow, YARN).spilledRecords()).isCloseTo(1e6, withinPercentage(1e-6));
    assertThat(reduce(flow, YARN.with(Setting.REDUCE_BUFFER_PERCENT, 0.5)).spilledRecords())
        .isZero();
  }

  @Test
  void largeMapOutputsGoStraightToDiskAndAreMergedDown() {
    // 19 outputs of 200 MB pass the limit of 143 MB, and 10 of them are merged before the reduce.
    ReduceFlow flow = new ReduceFlow(19 * 2e6, 1e5, 0.1, 0, 19, 5);
    assertThat(reduce(flow, YARN.with(Setting.REDUCE_BUFFER_PERCENT, 1)).spilledRecords())
        .isCloseTo(29 * 2e6, withinPercentage(1e-6));
  }

  @Test
  void aSpillWithoutACombinerStillPassesOverItsRecords() {
    MapFlow flow = new MapFlow(0, 1000, 1000, 98_000, 0);
    Function<Settings, Double> passes =
        settings ->
            units(
                CostFactor.MERGE_CPU_COST,
                work -> MapTask.run(flow, DATA, settings, 1, Generation.YARN, work));

    assertThat(passes.apply(YARN)).isEqualTo(500);
    assertThat(passes.apply(YARN.with(Setting.COMBINER, 1))).isZero();
  }

  @Test
  void moreValuesOfTheSameKeysCostTheReduceFunctionLessThanMoreKeys() {
    Function<ReduceFlow, Double> records =
        flow ->
            units(
                CostFactor.REDUCE_CPU_COST,
                work -> ReduceTask.run(flow, DATA, YARN, Generation.YARN, work));

    assertThat(records.apply(new ReduceFlow(1e5, 1e5, 1, 0, 50, 5)))
        .isCloseTo(1e5, withinPercentage(1e-6));
    assertThat(records.apply(new ReduceFlow(12e5, 12e5, 1, 0, 50, 5)))
        .isCloseTo(12e5, withinPercentage(1e-6));
    assertThat(records.apply(new ReduceFlow(12e5, 1e5, 1, 0, 50, 5)))
        .isCloseTo(2e5, withinPercentage(1e-6));
  }

  private static double units(CostFactor counted, Consumer<PhaseWork> task) {
    double[] sum = {0};
    task.accept((phase, factor, units) -> sum[0] += factor == counted ? units : 0);
    return sum[0];
  }

  /** The expected distinct keys in so many draws from 10,000. */
  private static double distinct(double draws) {
    return 1e4 * (1 - Math.exp(-draws / 1e4));
  }

  private static MapTask map(double records, Settings settings) {
    return MapTask.run(
        new MapFlow(0, records, records, records * 98, 0),
        DATA,
        settings,
        1,
        Generation.YARN,
        IGNORED);
  }

  private static ReduceTask reduce(ReduceFlow flow, Settings settings) {
    return ReduceTask.run(flow, DATA, settings, Generation.YARN, IGNORED);
  }
}
