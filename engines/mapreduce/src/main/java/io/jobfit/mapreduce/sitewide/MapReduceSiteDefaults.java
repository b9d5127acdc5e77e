package io.jobfit.mapreduce.sitewide;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.cluster.ClusterContext;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
