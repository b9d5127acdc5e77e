package io.jobfit.evaluation.profiles;

import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import io.jobfit.mapreduce.whatif.Profiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "compare-profiles",
    description = "Show how far the history alone is from what the profiler measured, by field.",
    footerHeading = "%nExample:%n",
    footer = "  evaluation/run compare-profiles --from /mr-history/done")
public final class CompareProfilesCommand implements Runnable {
  @Mixin SourceOptions sources;
  @Mixin Output output;

  @Override
  public void run() {
    List<JobHistoryView> views = sources.read().jobs().all();
    List<Run> bare =
        views.stream()
            .flatMap(view -> MapReduceEngine.runsAmong(view.runs()).stream())
            .map(Run::withoutTraces)
            .toList();
    // No trace may reach the history-only side, not even through the cluster's typical costs.
    Map<String, ClusterContext> clusters = new HashMap<>();
    ProfileComparison comparison = new ProfileComparison();
    int runs = 0;
    for (JobHistoryView view : views) {
      ClusterContext context =
          clusters.computeIfAbsent(
              view.baseline().cluster(),
              cluster ->
                  new ClusterContext(
                      view.context().spec(),
                      ClusterStatsCollector.of(
                          bare.stream().filter(run -> run.cluster().equals(cluster)).toList())));
      for (Run run : MapReduceEngine.runsAmong(view.runs())) {
        if (run.profiled() && run.purpose() != RunPurpose.SAMPLE && Observation.possible(run)) {
          comparison.add(
              Profiles.of(run, context).orElseThrow(),
              Profiles.of(run.withoutTraces(), context).orElseThrow());
          runs++;
        }
      }
    }
    if (runs == 0) {
      throw new BadInputException(
          "No successful run was profiled. jobfit profiler-settings says how to profile one.");
    }
    print(comparison, runs);
  }

  private void print(ProfileComparison comparison, int runs) {
    Rows rows =
        new Rows(
            "side",
            "kind",
            "name",
            "profiles",
            "from_history",
            "measured",
            "ratio",
            "factor",
            "factor_90");
    List<Json> fields = new ArrayList<>();
    for (ProfileComparison.Row row : comparison.rows()) {
      ProfileComparison.Name name = row.name();
      fields.add(
          rows.addAsJson(
              name.side(),
              name.kind(),
              name.field(),
              row.profiles(),
              row.given(),
              row.measured(),
              row.ratio(),
              row.factor(),
              row.factor90()));
    }
    output.print(new Json().with("runs", runs).with("fields", fields), rows);
  }
}
