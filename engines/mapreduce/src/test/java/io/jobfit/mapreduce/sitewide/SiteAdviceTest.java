package io.jobfit.mapreduce.sitewide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.TunableSetting;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.CandidateTotals;
import io.jobfit.core.sitewide.CandidateTotals.Choice;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteAdvice.SettingChange;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each made-up job has 16 maps of 20 s that use 400 MB of their 4096, unless it says otherwise. */
class SiteAdviceTest {
  private static final String CONTAINER = "mapreduce.map.memory.mb";
  private static final String OPTIONS = "mapreduce.map.java.opts";
  private static final String BUFFER = "mapreduce.task.io.sort.mb";

  private final List<Run> runs = new ArrayList<>();
  private Consumer<MadeUpRun> siteFile = run -> {};
  private Policy policy = Policy.DEFAULT;
  private List<SiteException> exceptions = List.of();

  private void add(String family, Consumer<MadeUpRun> own) {
    MadeUpRun run = new MadeUpRun();
    run.number = runs.size() + 1;
    run.lineage = new Lineage(Submitter.JAVA, family, null, null, null, null, Set.of(), Map.of());
    siteFile.andThen(own).accept(run);
    runs.add(run.build());
  }

  private void addPlain(int count) {
    IntStream.range(0, count).forEach(i -> add("plain-" + i, run -> {}));
  }

  private Optional<SiteAdvice> advise(TaskType side) {
    MapReduceSiteDefaults defaults = new MapReduceSiteDefaults();
    InheritedSettings file =
        runs.stream().map(defaults::inherited).reduce(InheritedSettings::merge).orElseThrow();
    List<CandidateImpact> impacts = new ArrayList<>();
    for (List<Run> unitRuns : runs.stream().collect(Collectors.groupingBy(Run::unitKey)).values()) {
      InheritedSettings own =
          unitRuns.stream().map(defaults::inherited).reduce(InheritedSettings::merge).orElseThrow();
      impacts.addAll(defaults.judge(unitRuns, own, file, MadeUpRun.context(runs), policy));
    }
    impacts.removeIf(impact -> !impact.side().equals(side.label()));
    Optional<Choice> choice =
        impacts.stream()
            .map(CandidateTotals::of)
            .reduce(CandidateTotals::plus)
            .flatMap(
                tally ->
                    tally.choose(
                        file,
                        new ReportingPeriod(
                            runs.get(0).startMs(), runs.get(runs.size() - 1).startMs()),
                        policy.minGain()));
    exceptions =
        choice.stream()
            .flatMap(
                it -> impacts.stream().flatMap(one -> one.exceptionOn(it.candidate()).stream()))
            .toList();
    return choice.map(Choice::advice);
  }

  private Map<String, String> reasons() {
    return exceptions.stream()
        .collect(Collectors.toMap(SiteException::unitKey, SiteException::reason));
  }

  private static Policy policy(
      double minGain, Map<TunableSetting, Patterns> pins, String... excluded) {
    return new Policy(
        Objective.BALANCED,
        minGain,
        0.25,
        0.1,
        0,
        pins,
        Set.of(),
        new Patterns(List.of(excluded)),
        Patterns.NONE,
        Map.of(),
        Patterns.NONE);
  }

  @Test
  void theSavingIsTheFreedMemoryTimesTheTimeThatTasksRan() {
    siteFile = run -> run.set("mapred.child.java.opts", "-server -Xmx3276m");
    addPlain(3);

    SiteAdvice maps = advise(TaskType.MAP).orElseThrow();

    assertThat(maps.lines())
        .containsExactly(
            new SettingChange(CONTAINER, "4096", "1024"),
            new SettingChange(OPTIONS, "-server -Xmx3276m", "-server -Xmx819m"));
    assertThat(maps.gbHoursUsed()).isCloseTo(4 * 3 * 16 * 20 / 3600.0, within(1e-9));
    assertThat(maps.gbHoursSaved()).isCloseTo(3 * 3 * 16 * 20 / 3600.0, within(1e-9));
    assertThat(maps.days()).isEqualTo(3);
    assertThat(maps.jobs()).isEqualTo(3);
    assertThat(exceptions).isEmpty();
    assertThat(advise(TaskType.REDUCE).orElseThrow().gbHoursSaved())
        .isCloseTo(3 * 3 * 4 * 30 / 3600.0, within(1e-9));
  }

  @Test
  void aJobThatIsUnsafeOrCannotBeJudgedKeepsItsPresentValuesAndSavesNothing() {
    policy =
        policy(0.1, Map.of(Setting.MAP_MEMORY_MB, new Patterns(List.of("pinned"))), "excluded");
    addPlain(4);
    add("large", run -> run.physicalMb = 3000);
    add("uncounted", run -> run.physicalMb = 0);
    add("failed", run -> run.status = RunStatus.FAILED);
    add("unknown", run -> run.hasConf = false);
    add("uber", run -> run.set("mapreduce.job.ubertask.enable", true));
    add("pinned", run -> {});
    add("excluded", run -> {});
    add("flags", run -> run.setOwn("mapred.child.java.opts", "-Xss8m -Xmx3276m"));

    SiteAdvice advice = advise(TaskType.MAP).orElseThrow();

    assertThat(reasons())
        .containsOnlyKeys(
            "large", "uncounted", "failed", "unknown", "uber", "pinned", "excluded", "flags");
    assertThat(reasons().get("large")).contains("too small");
    assertThat(reasons().get("flags")).contains("JVM options");
    assertThat(advice.exceptions()).isEqualTo(8);
    assertThat(advice.gbHoursSaved()).isCloseTo(3 * 4 * 16 * 20 / 3600.0, within(1e-9));
    assertThat(exceptions)
        .allSatisfy(
            job ->
                assertThat(job.lines())
                    .containsExactly(
                        new SiteException.SettingValue(CONTAINER, "4096"),
                        new SiteException.SettingValue(
                            OPTIONS,
                            job.unitKey().equals("flags") ? "-Xss8m -Xmx3276m" : "-Xmx3276m"),
                        new SiteException.SettingValue(BUFFER, "100")));
  }

  @Test
  void aLittleOfTheSavingIsGivenUpToAvoidAnException() {
    siteFile = run -> run.set(CONTAINER, 8192);
    addPlain(20);
    add("middling", run -> run.physicalMb = 900);

    // 20 jobs save 7 GB each at 1024 MB, and 21 save 6.5 GB at 1536.
    assertThat(advise(TaskType.MAP).orElseThrow().lines())
        .contains(new SettingChange(CONTAINER, "8192", "1536"));
    assertThat(exceptions).isEmpty();

    policy = policy(0.01, Map.of());
    assertThat(advise(TaskType.MAP).orElseThrow().lines())
        .contains(new SettingChange(CONTAINER, "8192", "1024"));
    assertThat(reasons()).containsOnlyKeys("middling");
  }

  @Test
  void theBufferShrinksWithTheHeapUnlessAJobWouldSpillItselfSlower() {
    siteFile =
        run -> {
          run.set(BUFFER, 1200);
          run.physicalMb = 1500;
        };
    addPlain(20);
    add("spilling", run -> run.mapOutputBytes = 700 * MadeUpRun.MB);

    assertThat(advise(TaskType.MAP).orElseThrow().lines())
        .contains(
            new SettingChange(CONTAINER, "4096", "1024"), new SettingChange(BUFFER, "1200", "256"));
    assertThat(reasons()).isEqualTo(Map.of("spilling", "It would get slower."));
  }

  @Test
  void oneUnsafeStageMakesItsWholeScriptAnException() {
    addPlain(20);
    add("", run -> run.hiveStage(1, List.of("Stage-2")));
    add("", run -> run.hiveStage(2, List.of(), Lineage.Trait.READS_STAGE).physicalMb = 3000);

    assertThat(advise(TaskType.REDUCE)).isPresent();
    assertThat(reasons()).containsOnlyKeys("hive-1");
    assertThat(reasons().get("hive-1")).contains("too small");
  }

  @Test
  void aJobThatSetsItsOwnValuesIsNeitherCountedNorAnException() {
    addPlain(2);
    add("own", run -> run.setOwn(CONTAINER, 6144).setOwn(OPTIONS, "-Xmx5000m").physicalMb = 5000);

    SiteAdvice advice = advise(TaskType.MAP).orElseThrow();

    assertThat(advice.lines()).contains(new SettingChange(CONTAINER, "4096", "1024"));
    assertThat(advice.gbHoursUsed()).isCloseTo(4 * 2 * 16 * 20 / 3600.0, within(1e-9));
    assertThat(advice.jobs()).isEqualTo(2);
    assertThat(exceptions).isEmpty();
  }

  @Test
  void aChangeThatHasBeenMadeIsNotAdvisedAgain() {
    addPlain(3);
    add("plain-0", run -> run.set(CONTAINER, 1024).set(OPTIONS, "-Xmx819m"));

    assertThat(advise(TaskType.MAP)).isEmpty();
  }

  @Test
  void nothingIsAdvisedForOneJobAloneOrBelowThePolicysGain() {
    addPlain(1);
    assertThat(advise(TaskType.MAP)).isEmpty();

    addPlain(2);
    assertThat(advise(TaskType.MAP)).isPresent();
    policy = policy(0.8, Map.of());
    assertThat(advise(TaskType.MAP)).isEmpty();
  }

  @Test
  void aFinalValueIsLeftAloneSinceNoJobCouldBeAnException() {
    siteFile = run -> run.setFinal(CONTAINER, 4096);
    addPlain(3);

    assertThat(advise(TaskType.MAP)).isEmpty();
  }
}
