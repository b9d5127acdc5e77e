package io.jobfit.testbed.tez;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs badly set queries, pastes a night's advice around them, and has the next night judge it. */
public final class TezTrials {
  /** Runs a command of jobfit, and returns its JSON. */
  @FunctionalInterface
  public interface Jobfit {
    JsonNode ask(String command, List<String> arguments) throws IOException, InterruptedException;
  }

  /**
   * One query without its advice and with it, as rows of the table {@code runs}.
   *
   * @param advice the block that was pasted; empty if there was none
   */
  public record Result(
      TezQuery query, JsonNode before, JsonNode after, String advice, String state) {
    public double memorySaved() {
      return 1
          - after.path("task_gb_seconds").asDouble() / before.path("task_gb_seconds").asDouble();
    }
  }

  /** What the trials showed. */
  public record Results(List<Result> queries, int rows, boolean sameRows) {}

  private final Path out;
  private final Jobfit jobfit;

  public TezTrials(Path out, Jobfit jobfit) {
    this.out = out;
    this.jobfit = jobfit;
  }

  /** On so many files of 10,000 sales. */
  public Results run(List<TezQuery> queries, int files) throws IOException, InterruptedException {
    try (HiveOnTez hive = new HiveOnTez(out, files, 10_000)) {
      List<String> rows = sessions(hive, queries, query -> query.script("", ""));
      List<JsonNode> paste = table(night(hive), "paste");
      List<String> advisedRows =
          sessions(
              hive,
              queries,
              query ->
                  query.script(cell(paste, query, "text"), cell(paste, query, "restore_text")));
      Path published = night(hive);
      List<Result> results = new ArrayList<>();
      for (TezQuery query : queries) {
        List<JsonNode> runs =
            of(table(published, "runs"), query)
                .sorted(Comparator.comparing(run -> run.path("job_id").asText()))
                .toList();
        results.add(
            new Result(
                query,
                runs.get(0),
                runs.get(1),
                cell(paste, query, "text"),
                cell(table(published, "outcomes"), query, "state")));
      }
      return new Results(results, rows.size(), rows.equals(advisedRows));
    }
  }

  /**
   * Each has a session of its own, so that it gets no containers from another. Returns the rows of
   * all, sorted.
   */
  private static List<String> sessions(
      HiveOnTez hive, List<TezQuery> queries, Function<TezQuery, String> script)
      throws IOException, InterruptedException {
    List<String> rows = new ArrayList<>();
    for (TezQuery query : queries) {
      rows.addAll(hive.session(script.apply(query).replaceAll("(?m)^-- .*\n", "")));
    }
    return rows.stream().sorted().toList();
  }

  private Path night(HiveOnTez hive) throws IOException, InterruptedException {
    return Path.of(
        jobfit
            .ask(
                "nightly",
                List.of(
                    "--strict",
                    "--history=" + hive.history().resolve("protobuf"),
                    "--store=" + out.resolve("store"),
                    "--out=" + out.resolve("published")))
            .path("output")
            .asText());
  }

  private static List<JsonNode> table(Path published, String name) throws IOException {
    return List.of(
        new ObjectMapper().readValue(published.resolve(name + ".json").toFile(), JsonNode[].class));
  }

  private static Stream<JsonNode> of(List<JsonNode> table, TezQuery query) {
    return table.stream().filter(row -> row.path("job_name").asText().equals(query.title()));
  }

  private static String cell(List<JsonNode> table, TezQuery query, String column) {
    return of(table, query).map(row -> row.path(column).asText()).findFirst().orElse("");
  }
}
