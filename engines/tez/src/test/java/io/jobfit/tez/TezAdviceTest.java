package io.jobfit.tez;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.dag.engine.DagJob;
import io.jobfit.dag.engine.Overrides;
import io.jobfit.tez.advice.SetStatements;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TezAdviceTest {
  private static final String CONTAINER = "hive.tez.container.size";
  private static final String OPTIONS = "hive.tez.java.opts";
  private static final String JOIN = "hive.auto.convert.join.noconditionaltask.size";
  private static final Map<String, String> OVERSIZED =
      Map.of(CONTAINER, "8192", OPTIONS, "-server -Xmx6500m");

  private static Map<String, String> changes(List<TezRun> runs) {
    return Overrides.of(Histories.advice(runs).changes()).byKey();
  }

  private static Map<String, String> oversizedWith(String key, String value) {
    return new Overrides(OVERSIZED).with(key, value).byKey();
  }

  @Test
  void theHeapFollowsItsContainerAndTheSessionCanBePutBack() {
    MadeUpSession session = new MadeUpSession(OVERSIZED);
    session.maps = 1;
    Recommendation advice = Histories.advice(session.dag().runs());

    assertThat(SetStatements.HIVE.of(advice))
        .isEqualTo(
            """
            SET hive.tez.container.size=1024;
            SET hive.tez.java.opts=-server -Xmx819m;
            SET jobfit.recommendation=%s;
            SET tez.runtime.convert.user-payload.to.history-text=true;
            """
                .formatted(advice.version()));
    assertThat(SetStatements.HIVE.restoring(advice))
        .isEqualTo(
            """
            SET hive.tez.container.size=8192;
            SET hive.tez.java.opts=-server -Xmx6500m;
            SET jobfit.recommendation=;
            """);
  }

  @Test
  void aLargeSortBufferAndJoinThresholdShrinkWithTheHeap() {
    MadeUpSession session = new MadeUpSession(Map.of());
    session.heapMb = 700;
    Map<String, String> own =
        new Overrides(OVERSIZED)
            .with("tez.runtime.io.sort.mb", "2000")
            .with(JOIN, "2000000000")
            .byKey();
    TezRun run = session.dag(MadeUpSession.QUERY, own).runs().get(0);

    TezSettings after = run.submission().with(new Overrides(changes(List.of(run))));

    assertThat(after.containerMb()).isEqualTo(2048);
    assertThat(
            after.get(TezSetting.SORT_MB)
                + after.get(TezSetting.UNORDERED_MB)
                + after.get(TezSetting.MAP_JOIN_BYTES) / 1e6)
        .isLessThan(after.heapMb());
  }

  @ParameterizedTest
  @CsvSource({"100, 1024", "10000, 2048"})
  void theHeapThatAMapLeavesCountsAgainstAReducerThatHadTimeToFillIt(
      int reducerMs, String container) {
    MadeUpSession session = new MadeUpSession(Map.of());
    session.heapMb = 1024 + 200;
    session.maps = 1;
    session.reducerMs = reducerMs;

    assertThat(
            changes(
                session
                    .dag(MadeUpSession.QUERY, oversizedWith("tez.runtime.io.sort.mb", "1024"))
                    .runs()))
        .containsEntry(CONTAINER, container);
  }

  @Test
  void optionsThatWereNotStoredAreNeverRewritten() {
    Recommendation advice =
        Histories.advice(
            new MadeUpSession(oversizedWith(OPTIONS, "-Xmx6500m -Dkey=secret")).dag().runs());

    assertThat(advice.changes()).isEmpty();
    assertThat(advice.summary()).contains("not all of its JVM's options were stored");
  }

  @Test
  void aQueryThatRanOutOfMemoryGetsMoreAndNeverLess() {
    MadeUpSession failing = new MadeUpSession(Map.of(CONTAINER, "2048"));
    failing.diagnostics = "java.lang.OutOfMemoryError: Java heap space";
    assertThat(changes(failing.dag().runs())).isEqualTo(Map.of(CONTAINER, "4096"));

    failing.diagnostics = "";
    assertThat(changes(failing.dag(MadeUpSession.QUERY, OVERSIZED).runs())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INSERT INTO days PARTITION (day) SELECT * FROM sales | allow_dynamic_partition_change",
        "SELECT * FROM sales TABLESAMPLE (10 ROWS) | allow_sampled_task_change"
      })
  void otherTasksAreWithheldWhereTheyCouldFailAQueryOrChangeItsRows(
      String query, String permission) {
    List<TezRun> runs = new MadeUpSession(OVERSIZED).dag(query, Map.of()).runs();
    DagJob job = new TezModeler(Histories.cluster(runs)).fit(runs.get(0), runs, Policy.DEFAULT);

    assertThat(job.needs(Overrides.NONE.with("tez.grouping.min-size", "500000000")))
        .extracting(Permission::key)
        .containsExactly(permission);
    assertThat(changes(runs)).doesNotContainKeys("tez.grouping.min-size", "tez.grouping.max-size");
  }

  @Test
  void llapAndQueriesOfSeveralDagsAreLeftAlone() {
    List<TezRun> llap =
        new MadeUpSession(Map.of("hive.execution.mode", "llap", "hive.llap.execution.mode", "all"))
            .dag()
            .runs();
    MadeUpSession twice = new MadeUpSession(OVERSIZED);
    twice.queryId = "one";
    List<TezRun> dags = twice.dag().dag().runs();

    assertThat(Histories.advice(llap).summary()).contains("LLAP");
    assertThat(llap.get(0).chargedGbSeconds()).isNull();
    assertThat(dags.get(1).family()).isEqualTo(dags.get(0).family() + "-2");
    assertThat(Histories.advice(dags.subList(0, 1)).summary()).contains("several DAGs");
  }

  @Test
  void aHeapBeyondTheSessionsShowsThatItsSettingsAreUnknown() {
    MadeUpSession session = new MadeUpSession(Map.of(CONTAINER, "4096"));
    session.heapMb = 6000;
    session.showsOwnSettings = false;

    assertThat(Histories.advice(session.dag().runs()).summary())
        .contains("more heap than its session gives");
  }

  @Test
  void nothingThatAScriptCouldHaveSetIsAdvisedUnlessItsSettingsShow() {
    MadeUpSession session = new MadeUpSession(OVERSIZED);
    session.showsOwnSettings = false;
    Recommendation advice = Histories.advice(session.dag().runs());

    assertThat(advice.changes()).isEmpty();
    assertThat(advice.toString()).contains(TezSettings.SHOW_SETTINGS);
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT * FROM sales TABLESAMPLE (10 ROWS), true",
    "SELECT * FROM sales WHERE day = 1, false"
  })
  void aLargerContainerNeedsThePermissionsOfAnyOther(String query, boolean shown) {
    MadeUpSession failing = new MadeUpSession(Map.of(CONTAINER, "2048"));
    failing.diagnostics = "java.lang.OutOfMemoryError: Java heap space";
    failing.showsOwnSettings = shown;

    assertThat(changes(failing.dag(query, Map.of()).runs())).isEmpty();
  }

  @Test
  void theAdministratorsOptionsStayWhenAQueryGetsItsOwnContainerSize() {
    TezSettings inherited =
        TezSettings.kept(
            Map.of(
                    "mapreduce.map.memory.mb", "4096",
                    "mapreduce.map.java.opts", "-Xmx3g",
                    "mapreduce.admin.map.child.java.opts", "-XX:+UseG1GC")
                ::get);

    assertThat(inherited.sizedTo(1024).byKey()).containsEntry(OPTIONS, "-XX:+UseG1GC -Xmx819m");
    assertThat(
            inherited
                .with(
                    TezSettings.kept(Map.of(OPTIONS, "-Dkey=secret")::get)
                        .containerValues()
                        .without(CONTAINER::equals))
                .canResize())
        .isFalse();
  }

  @Test
  void aQueryThatHiveRunsAgainStaysOneFamily() {
    MadeUpSession session = new MadeUpSession(OVERSIZED);
    session.queryId = "one";
    session.diagnostics = "java.lang.OutOfMemoryError: Java heap space";
    session.dag().diagnostics = "";
    List<TezRun> runs = session.dag().runs();

    assertThat(runs.get(1).family()).isEqualTo(runs.get(0).family());
    assertThat(runs).noneMatch(run -> run.has(QueryTrait.SEVERAL_DAGS));
  }

  @Test
  void aRunHasItsAdviceOnlyIfItsHistoryShowsTheValues() {
    Recommendation advice = Histories.advice(new MadeUpSession(OVERSIZED).dag().runs());
    List<TezRun> later =
        new MadeUpSession(OVERSIZED)
            .dag(MadeUpSession.QUERY, Overrides.of(advice.changes()).byKey())
            .dag()
            .runs();

    assertThat(later)
        .extracting(run -> TezEngine.INSTANCE.adviceTracker().uptake(advice, run, later))
        .containsExactly(Uptake.WHOLE, Uptake.NONE);
  }

  @Test
  void reuseIsAdvisedForARealQueryAndSaidToNeedANewSession() throws IOException {
    TezRun run = Histories.runs(Histories.recorded("text")).get(5);

    assertThat(SetStatements.HIVE.of(Histories.advice(List.of(run))))
        .containsPattern("-- Needs a new session.*\nSET tez.am.container.reuse.enabled=true;");
  }

  @Test
  void theSiteIsOfferedSmallerContainersThatItsQueriesFit() {
    MadeUpSession session = new MadeUpSession(OVERSIZED);
    session.heapMb = 1200;
    List<TezRun> runs = session.dag().runs();
    SiteDefaults<TezRun> site = TezEngine.INSTANCE.siteDefaults();
    InheritedSettings shown = site.inherited(runs.get(0));

    // 6, 4, 3 and 2 GB hold a heap of 1,200 MB with its headroom, and 1 GB does not.
    assertThat(
            site.judge(runs, shown, shown, Histories.cluster(runs), Policy.DEFAULT)
                .get(0)
                .candidates())
        .extracting(result -> result.objection() == null)
        .containsExactly(true, true, true, true, false);
  }

  @Test
  void idleMemoryIsFoundWithHivesKeyAsItsFix() {
    assertThat(findings(OVERSIZED, 300))
        .filteredOn(finding -> finding.kind() == Finding.FindingType.IDLE_MEMORY)
        .singleElement()
        .satisfies(finding -> assertThat(finding.remedy()).startsWith("Lower " + CONTAINER));
    assertThat(findings(Map.of(CONTAINER, "1024"), 700)).isEmpty();
  }

  private static List<Finding> findings(Map<String, String> settings, long heapMb) {
    MadeUpSession session = new MadeUpSession(settings);
    session.heapMb = heapMb;
    List<TezRun> runs = session.dag().runs();
    return new TezModeler(Histories.cluster(runs))
        .diagnose(runs.get(0), runs.get(0), runs, null, Policy.DEFAULT)
        .findings();
  }

  @Test
  void groupsHalveWhenTheirSizeDoubles() {
    MadeUpSession session = new MadeUpSession(Map.of("tez.grouping.max-size", "" + (200 << 20)));
    session.maps = 20;

    assertThat(
            Histories.whatIf(
                    session.dag().runs().get(0), Map.of("tez.grouping.max-size", "" + (400 << 20)))
                .predict()
                .tasks())
        .containsEntry("tasks", 10 + 1);
  }

  @ParameterizedTest
  @CsvSource({
    "hive.tez.container.size, 2048, does not fit a container",
    "hive.tez.container.size, 2g, must be a whole number",
    "hive.tez.contianer.size, 2048, Did you mean",
    "tez.grouping.max-size, 1000, Tez refuses",
    "tez.runtime.io.sort.mb, 7000, Tez refuses"
  })
  void aQuestionThatCannotRunIsRefused(String key, String value, String why) {
    TezRun run = new MadeUpSession(OVERSIZED).dag().runs().get(0);

    assertThatThrownBy(() -> Histories.whatIf(run, Map.of(key, value)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(why);
  }
}
