package io.jobfit.cli.matching;

import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;

/** Writes a match, stage by stage. */
final class MatchText {
  private MatchText() {}

  static Json json(Match match) {
    Json json = new Json();
    for (TaskType side : TaskType.values()) {
      Match.MatchedRun pick = match.pick(side);
      json.with(Text.lower(side), pick == null ? null : pick.run().jobId());
    }
    json.with("confidence", match.confidence())
        .with("job_id", match.probe().jobId())
        .with("matcher", match.matcher());
    for (TaskType side : TaskType.values()) {
      Match.MatchedRun pick = match.pick(side);
      json.with(Text.lower(side) + "_family", pick == null ? null : pick.run().family());
      json.with(Text.lower(side) + "_kinship", pick == null ? null : Text.lower(pick.matchType()));
    }
    return json.with("summary", match.summary());
  }

  /** Adds the stages to a table that {@link #stageTable} made, and gives them as objects too. */
  static List<Json> stages(Match match, Rows rows) {
    return match.stages().stream()
        .map(
            stage ->
                rows.addAsJson(
                    Text.lower(stage.side()), stage.name(), stage.left(), stage.detail()))
        .toList();
  }

  static Rows stageTable() {
    return new Rows("side", "stage", "left", "detail");
  }

  static String line(Match match) {
    return Text.plain(match.summary())
        + (match.confidence() > 0 ? " Confidence " + Text.number(match.confidence()) + "." : "");
  }
}
