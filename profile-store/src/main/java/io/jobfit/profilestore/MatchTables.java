package io.jobfit.profilestore;

import static io.jobfit.store.export.Cells.lower;
import static io.jobfit.store.export.Cells.position;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.store.export.Cells;
import io.jobfit.store.export.Part;
import io.jobfit.store.export.TableDefinition;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of {@code matches}, {@code functions} and {@code models}. */
public final class MatchTables {
  private MatchTables() {}

  public static TableDefinition<Match> matches() {
    TableDefinition<Match> table =
        new TableDefinition<Match>(
                "matches",
                "family with a sample or just one run, by cluster and family",
                row -> position(0, row.probe().cluster(), row.probe().family()))
            .text("cluster", row -> row.probe().cluster())
            .text("family", row -> row.probe().family())
            .text("job_name", row -> row.probe().name())
            .text("job_id", row -> row.probe().jobId())
            .text("probe", row -> row.probe().sample() ? "sample" : "first run")
            .describe(2, "the [matched](mapreduce.md#matching) run: a `sample` or a `first run`")
            .text("matcher", Match::matcher)
            .real("confidence", row -> Cells.rounded(row.confidence()))
            .describe(2, "the confidence is from 0, for No Match on either side, to 1");
    for (TaskType side : TaskType.values()) {
      String prefix = lower(side) + "_";
      table
          .text(prefix + "job_id", row -> picked(row, side, pick -> pick.run().jobId()))
          .text(prefix + "family", row -> picked(row, side, pick -> pick.run().family()))
          .text(prefix + "kinship", row -> picked(row, side, pick -> lower(pick.matchType())))
          .describe(
              3,
              "the run that each side matches: its `own`, the `same` job's or one `alike`. Empty"
                  + " for No Match");
    }
    return table
        .text("summary", Match::summary)
        .text(
            "stages",
            row ->
                row.stages().stream()
                    .map(
                        stage ->
                            "%s %s: %d".formatted(lower(stage.side()), stage.name(), stage.left()))
                    .collect(Collectors.joining("; ")))
        .describe(2, "the answer, and the profiles left after each stage");
  }

  public static TableDefinition<Part<JarCode>> functions() {
    return new TableDefinition<Part<JarCode>>(
            "functions",
            "function in a jar, or problem with the jar itself, by jar and class",
            row -> position(row.number(), row.whole().path(), row.whole().hash()))
        .text("jar", row -> row.whole().path())
        .text("jar_hash", row -> row.whole().hash())
        .describe(2, "where the jar was first seen, and its content's hash")
        .text("class", row -> function(row).map(UserFunction::className).orElse(null))
        .text("role", row -> function(row).map(one -> lower(one.role())).orElse(null))
        .describe(2, "the class, and `map` or `reduce`")
        .text(
            "cfg", row -> function(row).map(UserFunction::graph).map(FlowGraph::hash).orElse(null))
        .text(
            "problem",
            row ->
                function(row)
                    .map(UserFunction::problem)
                    .or(
                        () ->
                            Optional.of(
                                row.whole()
                                    .problems()
                                    .get(row.number() - row.whole().functions().size())))
                    .filter(problem -> !problem.isEmpty())
                    .orElse(null))
        .describe(
            2,
            "a hash of the control flow graph, equal for graphs that match, or why there is none");
  }

  /** A jar has a row for each function, and then one for each problem of its own. */
  static Iterator<Part<JarCode>> rows(JarCode jar) {
    return Part.all(jar, Stream.concat(jar.functions().stream(), jar.problems().stream()).toList());
  }

  public static TableDefinition<TrainedModel> models() {
    return new TableDefinition<TrainedModel>(
            "models",
            "version of a trained model, by kind, name and version",
            row -> position(row.version(), row.kind(), row.name()))
        .text("kind", TrainedModel::kind)
        .text("name", TrainedModel::name)
        .whole("version", TrainedModel::version)
        .describe(3, "versions count from 1")
        .text("state", row -> row.accepted() ? "accepted" : "rejected")
        .describe(
            "`accepted`, or `rejected` if it validated worse than the one in use, which is the"
                + " latest accepted")
        .whole("training_size", TrainedModel::trainingSize)
        .describe("the examples fitted to")
        .real("validation_error", TrainedModel::validationError)
        .describe(
            "on held-out jobs: the mean error in seconds for `gbrt`, the share of wrong matches for"
                + " other matchers, and the mean error in a cost's logarithm for a relative model")
        .text(
            "method",
            row -> row.parameters() instanceof RelativeModel relative ? relative.method() : null)
        .describe("the winning method of a relative model");
  }

  private static Optional<UserFunction> function(Part<JarCode> row) {
    return row.whole().functions().stream().skip(row.number()).findFirst();
  }

  private static @Nullable String picked(
      Match match, TaskType side, Function<Match.MatchedRun, String> part) {
    return Optional.ofNullable(match.pick(side)).map(part).orElse(null);
  }
}
