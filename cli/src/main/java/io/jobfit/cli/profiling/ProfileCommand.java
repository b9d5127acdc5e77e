package io.jobfit.cli.profiling;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.JobOptions;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.starfish.ProfileWriter;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Profiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "profile",
    description = "Show what a job does to its data and what that costs, and how each is known.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit profile --job sessionize --from test-resources/history")
public final class ProfileCommand implements Runnable {
  @Mixin JobOptions job;
  @Mixin Output output;

  @Option(names = "--xml", description = "Print it as Starfish's profile XML.")
  boolean xml;

  @Override
  public void run() {
    if (xml && output.format != Output.Format.TABLE) {
      throw new ParameterException(output.command.commandLine(), "Give either --xml or --format");
    }
    JobProfile profile = find(job.sources.read(), job.job.strip());
    if (xml) {
      output.command.commandLine().getOut().append(ProfileWriter.write(profile)).flush();
    } else {
      print(profile);
    }
  }

  /** A profile from a file adds to that of its job's run, and stands alone where there is none. */
  private static JobProfile find(RunSources sources, String key) {
    ClusterSpec declared = sources.declared();
    Optional<JobProfile> file =
        sources.profiles().imported(key, declared == null ? null : declared.name());
    if (file.isPresent()
        && sources.runsOf(key).stream()
            .noneMatch(run -> run.jobId().equals(key) && run.canBeModelled())) {
      return file.get();
    }
    JobHistoryView job = sources.jobs().find(key);
    JobProfile own =
        Profiles.of(
            new Forecaster(
                    InstalledEngines.requireMapReduce(job.baseline()), List.of(), job.context())
                .baseline());
    return sources.profiles().imported(own.jobId(), own.cluster()).map(own::improvedBy).orElse(own);
  }

  private void print(JobProfile profile) {
    Rows rows = new Rows("side", "kind", "name", "value", "origin");
    List<Json> maps = new ArrayList<>();
    for (TaskProfile map : profile.maps()) {
      maps.add(side(profile.maps().size() == 1 ? "map" : "map " + (maps.size() + 1), map, rows));
    }
    TaskProfile reduce = profile.reduce();
    Json json =
        new Json()
            .with("job_id", profile.jobId())
            .with("family", profile.family().isEmpty() ? null : profile.family())
            .with("maps", maps)
            .with("reduce", reduce == null ? null : side("reduce", reduce, rows));
    output.print(json, rows);
  }

  private static Json side(String side, TaskProfile profile, Rows rows) {
    Json json =
        new Json()
            .with("input", profile.input().isEmpty() ? null : profile.input())
            .with("tasks", profile.tasks())
            .with("profiled_tasks", profile.profiledTasks());
    profile
        .kinds()
        .forEach(
            (kind, fields) -> {
              Json named = new Json();
              fields.forEach(
                  (name, field) -> {
                    String origin = Text.lower(field.origin());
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
