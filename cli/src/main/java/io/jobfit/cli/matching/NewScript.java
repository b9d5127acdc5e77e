package io.jobfit.cli.matching;

import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.output.AdviceJson;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.cli.profiling.Shell;
import io.jobfit.contract.ScriptTerms;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.Submitter;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import io.jobfit.mapreduce.tuning.ScriptStart;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/**
 * A Hive query or Pig script that has not run. It writes where its text says, so it is not sampled.
 *
 * @param statements the terms of each of its queries
 */
record NewScript(Submitter submitter, List<String> statements) {
  private static final String RISK =
      "The script has not run, so nothing shows what memory its tasks need or which stages need one"
          + " reducer.";

  /** Empty unless the command is Hive's or Pig's. */
  static Optional<NewScript> of(List<String> command) throws IOException {
    String program = command.isEmpty() ? "" : Shell.program(command);
    if (!Set.of("hive", "beeline", "pig").contains(program)) {
      return Optional.empty();
    }
    boolean pig = program.equals("pig");
    String text = text(command, pig);
    List<String> statements = pig ? List.of(ScriptTerms.ofPig(text)) : ScriptTerms.ofHive(text);
    if (statements.stream().allMatch(String::isEmpty)) {
      throw new BadInputException("The script contains no query.");
    }
    return Optional.of(new NewScript(pig ? Submitter.PIG : Submitter.HIVE, statements));
  }

  private static String text(List<String> command, boolean pig) throws IOException {
    for (int i = 1; i < command.size() - 1; i++) {
      if (command.get(i).matches("-e|-execute")) {
        return command.get(i + 1);
      }
      if (command.get(i).matches("-f|-file")) {
        return read(command.get(i + 1));
      }
    }
    if (pig && command.size() > 1) {
      return read(command.get(command.size() - 1));
    }
    throw new BadInputException("The command names no script. Give it -f FILE or -e TEXT.");
  }

  /** In the encoding that a byte-order mark names, or else UTF-8. */
  private static String read(String path) throws IOException {
    try (InputStream in = InputFiles.SITE.open(InputFiles.SITE.root(path))) {
      return IOUtils.toString(XmlStreamReader.builder().setInputStream(in).get())
          .replace('\r', '\n');
    } catch (IOException e) {
      throw new BadInputException(path + ": " + FileErrors.describe(e), e);
    }
  }

  void advise(RunSources sources, ProfileLibrary library, Policy policy, Output output) {
    ScriptStart start =
        ScriptStart.of(
            submitter,
            statements,
            library.scriptsLike(statements),
            run ->
                new Advisor<>(MapReduceEngine.INSTANCE, sources.context(run.cluster()), policy)
                    .advise(history(sources, run)));
    Rows similar = new Rows("script", "job_name", "similarity");
    List<Json> neighbours =
        start.similar().stream()
            .map(
                one ->
                    similar.addAsJson(
                        one.advice().unitKey(), one.advice().jobName(), one.similarity()))
            .toList();
    String summary =
        (start.similar().isEmpty()
                ? "No Match: no script like it has run. Run it as it is."
                : "It is like %s."
                    .formatted(Text.count(start.similar().size(), "script", "scripts")))
            + " It gets its own advice after one run.";
    Json withheld =
        new Json().with("settings", AdviceJson.settings(start.withheld())).with("risk", RISK);
    Json json =
        new Json()
            .with("verdict", start.changes().isEmpty() ? "leave_alone" : "change")
            .with("summary", summary)
            .with("settings", AdviceJson.settings(start.changes()))
            .with("changes", AdviceJson.changes(start.changes()))
            .with("withheld", start.withheld().isEmpty() ? List.of() : List.of(withheld))
            .with("similar", neighbours);
    output.print(
        json, AdviceJson.rows(start.changes()), out -> describe(start, summary, similar, out));
  }

  private static List<Run> history(RunSources sources, Features.Identity stage) {
    return MapReduceEngine.runsAmong(sources.runsOf(stage.unitKey())).stream()
        .filter(
            run -> run.cluster().equals(stage.cluster()) && run.purpose() == RunPurpose.PRODUCTION)
        .toList();
  }

  private void describe(ScriptStart start, String summary, Rows similar, PrintWriter out) {
    AdviceText text = new AdviceText(out, false);
    out.println(summary);
    if (!start.similar().isEmpty()) {
      out.println();
      similar.printTable(out);
      out.println();
      out.println(
          start.changes().isEmpty()
              ? "They needed nothing that is safe for any script."
              : "Start it with:");
      lines(start.changes(), text);
      if (submitter == Submitter.HIVE && !start.changes().isEmpty()) {
        text.line("    -- After the script, put the session back:");
        start.changes().forEach(change -> text.line("    RESET " + change.setting() + ";"));
      }
    }
    if (!start.withheld().isEmpty()) {
      out.println();
      text.wrapped("", "They needed these too, which are withheld. " + RISK);
      lines(start.withheld(), text);
    }
  }

  private void lines(List<Recommendation.Change> changes, AdviceText text) {
    SnippetFormat form = HadoopSnippetFormat.formsFor(submitter).get(0);
    changes.forEach(
        change -> text.line("    " + form.line(change.setting(), change.recommended())));
  }
}
