package io.jobfit.cli;

import io.jobfit.core.profile.Field;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.profile.TaskProfile;
import io.jobfit.core.whatif.Profiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "profile",
    description = "Show what a job does to its data and what that costs, and how each is known.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit profile --job sessionize --from test-resources/history")
final class ProfileCommand implements Runnable {
  @Mixin JobOptions job;
  @Mixin Output output;

  @Override
  public void run() {
    JobProfile profile = Profiles.of(job.find().forecaster().baseline());
    Rows rows = new Rows("side", "kind", "name", "value", "origin");
    List<Json> maps = new ArrayList<>();
    for (TaskProfile map : profile.maps()) {
      maps.add(side(profile.maps().size() == 1 ? "map" : "map " + (maps.size() + 1), map, rows));
    }
    TaskProfile reduce = profile.reduce();
    Json json =
        new Json()
            .with("job_id", profile.jobId())
            .with("family", profile.family())
            .with("maps", maps)
            .with("reduce", reduce == null ? null : side("reduce", reduce, rows));
    output.print(json, rows);
  }

  private static Json side(String side, TaskProfile profile, Rows rows) {
    Map<String, Map<?, Field>> kinds = new LinkedHashMap<>();
    kinds.put("statistics", profile.statistics());
    kinds.put("cost_factors", profile.costFactors());
    kinds.put("dataflow", profile.dataflow());
    kinds.put("timings", profile.timings());
    kinds.put("spread", profile.spread());
    Json json =
        new Json()
            .with("input", profile.input().isEmpty() ? null : profile.input())
            .with("tasks", profile.tasks())
            .with("profiled_tasks", profile.profiledTasks());
    kinds.forEach(
        (kind, fields) -> {
          Json named = new Json();
          fields.forEach(
              (name, field) -> {
                String origin = field.origin().name().toLowerCase(Locale.ROOT);
                named.with(
                    name.toString(),
                    new Json().with("value", field.value()).with("origin", origin));
                rows.add(side, kind, name.toString(), field.value(), origin);
              });
          json.with(kind, named);
        });
    return json;
  }
}
