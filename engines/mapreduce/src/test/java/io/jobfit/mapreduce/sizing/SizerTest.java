package io.jobfit.mapreduce.sizing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.core.sizing.JobHistoryLookup;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.Sizer;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.core.timings.Timings;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.testing.Queries;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On generated runs, whose times follow from arithmetic. */
class SizerTest {
  private static final String TIMINGS =
      """
      job,dataset,node_type,nodes,input_bytes,seconds,completed
      sort,big,m5.xlarge,2,-1,7200,false
      sort,big,m5.xlarge,5,1000,1100,true
      sort,big,m5.xlarge,10,1000,600,true
      sort,big,m5.xlarge,20,1000,350,true
      """;

  private final List<Run> runs = new ArrayList<>(List.of(run("a", 1, 64), run("b", 2, 16)));
  private InputLayout input;

  private static Run run(String name, int number, int maps) {
    MadeUpRun run = new MadeUpRun().set("jobfit.node.type", "m5.2xlarge");
    run.number = number;
    run.maps = maps;
    run.lineage = new Lineage(Submitter.JAVA, name, null, null, null, null, Set.of(), Map.of());
    return run.build();
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private Query query(String yaml) {
    return Queries.parse("q", yaml, input);
  }

  private Sizer sizer(String timings) throws IOException {
    ClusterContext cluster = MadeUpRun.context(runs);
    JobHistoryLookup history =
        new JobHistoryLookup() {
          @Override
          public JobHistoryView find(String job) {
            List<Run> own = runs.stream().filter(run -> run.family().equals(job)).toList();
            if (own.isEmpty()) {
              throw new BadInputException("No job is called " + job + ".");
            }
            return JobHistoryView.of(MapReduceOnly.ENGINES, job, List.copyOf(own), cluster);
          }

          @Override
          public List<JobHistoryView> recent(double seconds) {
            return runs.stream().map(Run::family).distinct().map(this::find).toList();
          }
        };
    return new Sizer(
        history,
        new NodeEvidence(NodeCatalogue.builtIn(), Timings.read("t.csv", bytes(timings)), Map.of()),
        Policy.DEFAULT,
        MapReduceOnly.ENGINES.simulator());
  }

  private SizingResult answer(String yaml) throws IOException {
    return sizer(TIMINGS).answer(query(yaml));
  }

  private Candidate only(String yaml) throws IOException {
    List<Candidate> candidates = answer(yaml).candidates();
    assertThat(candidates).hasSize(1);
    return candidates.get(0);
  }

  @Test
  void onTodaysClusterJobsInTurnTakeTheSumOfTheirRealTimes() throws IOException {
    SizingResult answer = answer("workload: [a, {job: b, repeat: 3}]\nprices: {startup: 2m}");
    double seconds = 120 + runs.get(0).seconds() + 3 * runs.get(1).seconds();
    assertThat(answer.today().seconds()).isCloseTo(seconds, withinPercentage(0.1));
    assertThat(answer.today().usd()).isCloseTo(4 * 0.384 * seconds / 3600, withinPercentage(0.1));
    assertThat(answer.today().evidence()).isEqualTo(EvidenceLevel.OWN_RUNS);
    assertThat(answer.best()).isNull();
  }

  @Test
  void jobsThatCompeteTakeLongerThanEitherAloneAndOverlapOnALargeCluster() throws IOException {
    String both = "workload: [a, {job: b, after: []}]\nnodes: ";
    assertThat(only(both + 4).seconds()).isGreaterThan(1.1 * runs.get(0).seconds());
    assertThat(only(both + 100).seconds())
        .isLessThan(0.7 * only("workload: [a, b]\nnodes: 100").seconds());
  }

  @Test
  void aJobWithAPoorBacktestIsNotTunedForTime() throws IOException {
    Function<Integer, Run> withReducers =
        count ->
            MadeUpRun.of("odd", 20 - count)
                .with(run -> run.reduces = count)
                .with(run -> run.reduceSeconds = 400)
                .setOwn("mapreduce.job.reduces", count)
                .build();
    String query = "workload: odd\nnodes: 4\nsettings: '*'\nminimize: time";
    runs.add(withReducers.apply(2));
    List<Recommendation.Change> tuned = answer(query).best().jobs().get(0).changes();
    runs.add(withReducers.apply(8));

    SizingResult answer = answer(query);

    assertThat(tuned).anyMatch(change -> !change.setting().matches(".*(memory.mb|java.opts)"));
    assertThat(answer.best().jobs().get(0).changes())
        .allMatch(change -> change.setting().matches(".*(memory.mb|java.opts)"));
    assertThat(answer.notes()).anyMatch(note -> note.contains("back-test"));
  }

  @Test
  void lastNightKeepsItsArrivalTimes() throws IOException {
    assertThat(only("workload: last night").seconds())
        .isCloseTo(86_400 + runs.get(1).seconds(), within(5.0));
    assertThat(only("workload: {last: 8h}").seconds())
        .isCloseTo(runs.get(1).seconds(), within(1.0));
  }

  @Test
  void everyJobOfALargeNightTakesItsTurnAndTheHeaviestAreListed() throws IOException {
    runs.clear();
    for (int i = 1; i <= 300; i++) {
      MadeUpRun run = MadeUpRun.of("job-" + i, 1);
      run.serial = i;
      run.reduces = 0;
      runs.add(run.build());
    }

    Candidate night = only("workload: last night");

    // Each job fills the cluster, and the masters of those that wait take up to half of it.
    assertThat(night.seconds()).isCloseTo(2 * 300 * runs.get(0).seconds(), withinPercentage(10));
    assertThat(night.jobs()).hasSize(200);
  }

  @Test
  void aDeadlineIsJudgedByTheUpperEndUnlessToldOtherwise() throws IOException {
    String query =
        "workload: {job: sort}\n"
            + "nodes: 5..40\n"
            + "node_types: m5.xlarge\n"
            + "minimize: cost\n"
            + "subject_to: {time: 610s%s}";
    assertThat(answer(query.formatted(", judge: estimate")).best().nodes()).isEqualTo(10);
    Candidate careful = answer(query.formatted("")).best();
    assertThat(careful.nodes()).isBetween(11, 13);
    assertThat(careful.secondsHigh()).isLessThanOrEqualTo(610);
  }

  @Test
  void whenNothingFitsTheNearestMissIsShown() throws IOException {
    SizingResult answer =
        answer(
            "workload: sort\n"
                + "nodes: 5..40\n"
                + "node_types: m5.xlarge\n"
                + "minimize: cost\n"
                + "subject_to: {time: 1m}");
    assertThat(answer.best()).isNull();
    assertThat(answer.nearestMiss().nodes()).isEqualTo(40);
    assertThat(answer.summary()).startsWith("Nothing fits.");
  }

  @Test
  void timingsAloneGiveAmdahlsLawAndAnotherTypeAWiderInterval() throws IOException {
    Candidate same = only("workload: sort\nnodes: 40\nnode_types: m5.xlarge");
    Candidate other = only("workload: sort\nnodes: 20\nnode_types: r5.2xlarge");
    assertThat(same.seconds()).isCloseTo(100 + 5000.0 / 40, withinPercentage(7));
    assertThat(other.seconds()).isCloseTo(same.seconds(), withinPercentage(2));
    assertThat(other.secondsHigh()).isGreaterThan(1.05 * same.secondsHigh());
  }

  @Test
  void aRunThatTimedOutIsALowerBoundAndNeverTheAnswer() throws IOException {
    SizingResult answer =
        answer("workload: sort\nnodes: [1, 2, 3]\nnode_types: m5.xlarge\nminimize: cost");
    assertThat(answer.candidates())
        .extracting(Candidate::atLeast)
        .containsExactly(true, true, false);
    assertThat(answer.candidates().get(1).seconds()).isEqualTo(7200);
    assertThat(answer.best().nodes()).isEqualTo(3);
  }

  @Test
  void aJobsOwnTimingsOnATypeWinOverItsSpecifications() throws IOException {
    Query query = query("workload: a\nnode_types: r5.2xlarge");
    Candidate bySpecifications = sizer(TIMINGS).answer(query).candidates().get(0);
    Candidate timed =
        sizer(TIMINGS + "a,,r5.2xlarge,4,-1,500,true\n").answer(query).candidates().get(0);
    assertThat(bySpecifications.evidence()).isEqualTo(EvidenceLevel.SPECIFICATIONS);
    assertThat(timed.evidence()).isEqualTo(EvidenceLevel.TIMINGS);
    assertThat(timed.seconds()).isCloseTo(500, withinPercentage(2));
  }

  @Test
  void aClusterWithNoRoomForAContainerIsLeftOutWithItsReason() throws IOException {
    SizingResult answer = answer("workload: a\nnode_types: [c4.large, c4.2xlarge]");
    assertThat(answer.candidates()).extracting(Candidate::nodeType).containsExactly("c4.2xlarge");
    assertThat(answer.notes()).anyMatch(note -> note.contains("no node of 1792 MB has capacity"));
  }

  @Test
  void oneGzipFileIsOneMapHoweverManyNodesThereAre() throws IOException {
    long bytes = 64 * 128 * MadeUpRun.MB;
    input = new InputLayout(bytes, Map.of(), 1, bytes, 0);
    double whole = only("workload: {job: a, input: in}\nnodes: 50").seconds();
    input = new InputLayout(bytes, Map.of(bytes, 1L), 0, 0, 128 * MadeUpRun.MB);
    assertThat(only("workload: {job: a, input: in}").seconds())
        .isCloseTo(runs.get(0).seconds(), withinPercentage(1));
    assertThat(whole).isGreaterThan(3 * runs.get(0).seconds());
  }

  @Test
  void listedValuesAreTheOnlyOnesTried() throws IOException {
    Candidate.JobPlan plan =
        only("workload: a\nsettings: {mapreduce.job.reduces: [2, 8]}").jobs().get(0);
    assertThat(plan.changes()).extracting(Recommendation.Change::recommended).containsExactly("8");
  }

  @Test
  void theSearchComesWithinTwoPercentOfTuningEveryCluster() throws IOException {
    Query query =
        query(
            "workload: [{job: a, input_scale: 20}, {job: b, input_scale: 5}]\n"
                + "nodes: 2..12\n"
                + "node_types: [m5.xlarge, c5.2xlarge, r5.xlarge]\n"
                + "settings: '*'\n"
                + "minimize: cost\n"
                + "subject_to: {time: 20m}");
    SizingResult every = sizer(TIMINGS).answerBySampling(query, 33, 1);
    SizingResult searched = sizer(TIMINGS).answer(query);
    assertThat(searched.best().usd()).isLessThan(1.02 * every.best().usd());
    assertThat(searched.best().jobs()).allMatch(job -> !job.changes().isEmpty());
    assertThat(searched.best().jobs())
        .as("less memory than any run had must be safe on the larger input")
        .extracting(Candidate.JobPlan::risk)
        .containsOnly("");
  }

  @Test
  void pruningLosesNeitherTheBestClusterNorTheFrontier() throws IOException {
    String space =
        "workload: {job: a, input_scale: 30}\n"
            + "nodes: 2..120\n"
            + "node_types: ['m5.*', 'c5.*', 'm7g.*']\n"
            + "subject_to: {time: 30m}\n";
    SizingResult all = answer(space);
    SizingResult pruned = answer(space + "minimize: cost");
    assertThat(pruned.candidates().size()).isLessThan(all.candidates().size() / 2);
    assertThat(pruned.best().usd())
        .isCloseTo(
            all.candidates().stream()
                .filter(all.goal()::fits)
                .mapToDouble(Candidate::usd)
                .min()
                .orElseThrow(),
            withinPercentage(1));
    assertThat(all.frontier())
        .allMatch(
            point ->
                pruned.frontier().stream()
                    .anyMatch(
                        near ->
                            near.seconds() <= 1.02 * point.seconds()
                                && near.usd() <= 1.02 * point.usd()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          workload: a/node_types: m5.xlarg          | q.yaml:2: unknown node type "m5.xlarg". Did you mean m5.xlarge?
          workload: a/subject_to: {time: 45}        | q.yaml:2: 45 needs a unit, as in 45s or 45m.
          workload: a/subject_to: {time: 45 minuts} | q.yaml:2: unknown unit "minuts". Use s, m, h or d.
          workload: a/minimise: cost                | q.yaml:2: unknown key "minimise". Did you mean minimize?
          workload: a/nodes: 48..4                  | q.yaml:2: a range of nodes goes upward
          workload:/- a/- {job: b, after: c}        | q.yaml:3: no earlier job is called "c". Did you mean a?
          nodes: 4/workload: unheard-of             | q.yaml:2: No job is called unheard-of.
          workload: {job: sort, dataset: bug}       | q.yaml:1: sort was not timed on "bug". Did you mean big?
          workload: sort                            | q.yaml:1: these jobs have no single current cluster
          workload: a/prices: {spot: x.json}        | q.yaml:2: x.json: no such file
          workload: a/prices: {disk_gb: 100}        | q.yaml:2: disk_gb needs disk_usd_per_gb_month
          """)
  void aWrongQueryIsRefusedWithItsLineAndTheLikelyFix(String yaml, String message) {
    assertThatThrownBy(() -> answer(yaml.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(message);
  }
}
