package io.jobfit.cli.matching;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.PolicyOption;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.AdviceJson;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.profiling.SampleOptions;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.tuning.FirstRun;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import io.jobfit.mapreduce.tuning.OwnHistory;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "advise",
    description = {
      "Advise a job that has never run: sample it, match it, and give the flags to run it with.",
      "The sample runs the job's driver, as jobfit sample does. A Hive query or Pig script is not"
          + " run: it starts from what similar scripts needed."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  jobfit advise --store my-store -- hadoop jar my.jar org.example.Sessionize in out",
      "  jobfit advise --store my-store -- hive -f report.sql"
    })
public final class AdviseCommand implements Callable<Integer> {
  @Mixin SourceOptions sources;
  @Mixin MatchOptions matching;
  @Mixin SampleOptions sampling;
  @Mixin PolicyOption policyFile;
  @Mixin Output output;

  @Option(
      names = "--job",
      paramLabel = "JOB",
      description =
          "In place of a command: a sample that was already taken, and is in the history.")
  @Nullable String job;

  @Parameters(
      arity = "0..*",
      paramLabel = "COMMAND",
      description =
          "After --, the hadoop, yarn, mapred, hive, beeline or pig command that runs the job.")
  List<String> driver = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if ((job == null) == driver.isEmpty()) {
      throw new ParameterException(
          output.command.commandLine(), "Give either --job or, after --, the job's command");
    }
    RunSources known = sources.read();
    Policy policy = policyFile.read(known);
    Optional<NewScript> script = NewScript.of(driver);
    if (script.isPresent()) {
      script
          .get()
          .advise(known, new ProfileLibrary(known, List.of(), output.err()), policy, output);
      return ExitCode.OK;
    }
    List<String> jars = new ArrayList<>(matching.jars);
    driver.stream().dropWhile(word -> !word.equals("jar")).skip(1).findFirst().ifPresent(jars::add);
    ProfileLibrary library = new ProfileLibrary(known, jars, output.err());
    if (job != null) {
      advise(known.jobs().find(job.strip()), library, policy);
      return ExitCode.OK;
    }
    SampleOptions.Taken sample = sampling.take(driver, output.err());
    if (sample.doneFolder() != null) {
      throw new BadInputException(
          "The sample succeeded, but its history cannot be read from here. Where it can be read, run jobfit advise --job %s --from %s with your other history."
              .formatted(sample.jobId(), HadoopSnippetFormat.shellWord(sample.doneFolder())));
    }
    RunSources all = known.with(RunSources.of(List.of(sampling.out.toString()), known.declared()));
    advise(all.jobs().find(sample.jobId()), library, policy);
    return ExitCode.OK;
  }

  private void advise(JobHistoryView view, ProfileLibrary library, Policy policy) {
    Run sample = InstalledEngines.requireMapReduce(view.baseline());
    if (sample.purpose() != RunPurpose.SAMPLE) {
      throw new BadInputException(
          "%s is no sample, but a run of the whole job. Use jobfit tune."
              .formatted(sample.jobId()));
    }

    List<Run> history =
        MapReduceEngine.runsAmong(view.runs()).stream()
            .filter(run -> run.purpose() == RunPurpose.PRODUCTION)
            .toList();
    Optional<OwnHistory> own = OwnHistory.of(sample, history);
    if (own.isPresent()) {
      Run baseline = own.get().baseline();
      print(
          own.get().advise(history, view.context(), policy),
          Match.own(library.probe(sample), Features.Identity.of(baseline)),
          new Forecaster(baseline, history, view.context())
              .notes(own.get().question(), view.context()));
      return;
    }
    Match match = library.match(sample, matching.matcher);
    FirstRun first = new FirstRun(sample, match, library.runs(match), view.context());
    print(
        first.advise(policy, Question.AS_IT_RAN),
        match,
        first.job().notes(Question.AS_IT_RAN, view.context()));
  }

  private void print(Recommendation advice, Match match, List<String> notes) {
    List<String> flags =
        advice.changes().stream()
            .map(change -> "-D" + change.setting() + "=" + change.recommended())
            .toList();
    Json json =
        AdviceJson.of(advice, advice.effect())
            .with("job_id", match.probe().jobId())
            .with("family", advice.family())
            .with("flags", flags)
            .with("notes", notes)
            .with(
                "match",
                MatchText.json(match)
                    .with("stages", MatchText.stages(match, MatchText.stageTable())));
    output.print(
        json,
        AdviceJson.rows(advice.changes()),
        out -> {
          AdviceText text = new AdviceText(out, false);
          text.wrapped("", MatchText.line(match));
          text.all(advice);
          out.println();
          notes.forEach(out::println);
          if (!flags.isEmpty()) {
            out.println();
            out.println("Put these flags before the job's own arguments:");
            text.line(
                flags.stream()
                    .map(HadoopSnippetFormat::shellWord)
                    .collect(Collectors.joining(" ")));
          }
        });
  }
}
