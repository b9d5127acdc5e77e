package io.jobfit.mapreduce.sitewide;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteAdvice.SettingChange;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Advice for {@code mapred-site.xml}. */
public final class MapReduceSiteDefaults implements SiteDefaults<Run> {
  private record Inherited(SiteFile file, InheritedContainerTime time)
      implements InheritedSettings {
    @Override
    public InheritedSettings merge(InheritedSettings more) {
      Inherited other = (Inherited) more;
      return new Inherited(file.merge(other.file), time.plus(other.time));
    }

    @Override
    public InheritedSettings withoutUsage() {
      return new Inherited(file, InheritedContainerTime.NONE);
    }

    @Override
    public String fingerprint() {
      return new TreeMap<>(file.values())
          .values().stream()
              .map(value -> value.key() + "=" + value.text() + " " + value.number())
              .toList()
              .toString();
    }

    @Override
    public void write(Encoder out) throws IOException {
      out.map(
          new TreeMap<>(file.values()),
          Encoder::name,
          (to, value) ->
              to.text(value.key())
                  .text(value.text())
                  .real(value.number())
                  .number(value.startMs())
                  .text(value.jobId()));
      Map<InheritedContainerTime.Container, Long> millis =
          new TreeMap<>(
              Comparator.comparing(InheritedContainerTime.Container::side)
                  .thenComparingInt(InheritedContainerTime.Container::mb));
      millis.putAll(time.millis());
      out.map(
          millis,
          (to, container) -> to.name(container.side()).number(container.mb()),
          Encoder::number);
    }

    @Override
    public List<SettingChange> candidate(String taskType, int position) {
      TaskType side = TaskType.labelled(taskType);
      Changes changes = SiteDefaultCandidates.of(file, side).get(position);
      List<SettingChange> lines = new ArrayList<>();
      for (Setting setting : Inheritance.settings(side)) {
        if (changes.has(setting)) {
          String value =
              setting == side.heap()
                  ? file.options(side).withMaxHeapMb((long) changes.get(setting)).text()
                  : Changes.text(setting, changes.get(setting));
          lines.add(new SettingChange(file.key(setting), file.text(setting), value));
        }
      }
      return lines;
    }
  }

  @Override
  public String fileName() {
    return "mapred-site.xml";
  }

  @Override
  public InheritedSettings inherited(Run run) {
    return new Inherited(SiteFile.of(run), InheritedContainerTime.of(run));
  }

  @Override
  public InheritedSettings readInherited(Decoder in) throws IOException {
    return new Inherited(
        new SiteFile(
            in.map(
                from -> from.name(Setting.class),
                from ->
                    new SiteFile.InheritedValue(
                        from.text(), from.text(), from.real(), from.number(), from.text()))),
        new InheritedContainerTime(
            in.map(
                from ->
                    new InheritedContainerTime.Container(from.name(TaskType.class), from.integer()),
                Decoder::number)));
  }

  @Override
  public List<CandidateImpact> judge(
      List<Run> runs,
      InheritedSettings own,
      InheritedSettings site,
      ClusterContext cluster,
      Policy policy) {
    return impacts(runs, own, site).judged(cluster, policy);
  }

  @Override
  public List<CandidateImpact> exempt(
      List<Run> runs, InheritedSettings own, InheritedSettings site, String why) {
    return impacts(runs, own, site).exempt(why);
  }

  private static CandidateEvaluator impacts(
      List<Run> runs, InheritedSettings own, InheritedSettings site) {
    return new CandidateEvaluator(runs, ((Inherited) own).time(), ((Inherited) site).file());
  }

  @Override
  public Optional<Proposal<?>> adopted(
      List<Run> runs, List<SiteAdvice> advised, ClusterContext cluster, Policy policy) {
    return SiteUptake.of(
        runs,
        advised.stream()
            .filter(advice -> advice.executionEngine().equals(MapReduceEngine.NAME))
            .toList(),
        cluster,
        policy);
  }
}
