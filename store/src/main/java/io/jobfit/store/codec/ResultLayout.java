package io.jobfit.store.codec;

import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.grid.FamilyGrid.Cell;
import io.jobfit.core.grid.FamilyGrid.Predicted;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import java.io.IOException;

/** The fields of each kind of result, in their stored order. */
final class ResultLayout {
  private ResultLayout() {}

  static void writeBacktest(Encoder out, FamilyScore row) throws IOException {
    out.text(row.cluster()).text(row.unitKey()).text(row.family()).text(row.jobName());
    Score score = row.score();
    out.number(score.trials()).real(score.error()).real(score.lastTimeError());
    out.real(score.coverage());
  }

  static FamilyScore readBacktest(Decoder in) throws IOException {
    return new FamilyScore(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        new Score(in.integer(), in.real(), in.real(), in.real()));
  }

  static void writeSiteAdvice(Encoder out, SiteAdvice advice) throws IOException {
    out.text(advice.cluster()).text(advice.executionEngine()).text(advice.side());
    out.list(
        advice.lines(),
        (to, line) -> to.text(line.setting()).text(line.current()).text(line.recommended()));
    out.real(advice.gbHoursUsed()).real(advice.gbHoursSaved()).real(advice.days());
    out.number(advice.jobs()).number(advice.exceptions());
  }

  static SiteAdvice readSiteAdvice(Decoder in) throws IOException {
    return new SiteAdvice(
        in.text(),
        AdviceLayout.readExecutionEngine(in),
        AdviceLayout.readTaskType(in),
        in.list(from -> new SiteAdvice.SettingChange(from.text(), from.text(), from.text())),
        in.real(),
        in.real(),
        in.real(),
        in.number(),
        in.number());
  }

  static void writeExemption(Encoder out, SiteException job) throws IOException {
    out.text(job.cluster())
        .text(job.executionEngine())
        .text(job.side())
        .text(job.unitKey())
        .text(job.jobName());
    out.text(job.user()).name(job.submitter()).text(job.reason());
    out.list(job.lines(), (to, line) -> to.text(line.setting()).text(line.value()));
  }

  static SiteException readExemption(Decoder in) throws IOException {
    return new SiteException(
        in.text(),
        AdviceLayout.readExecutionEngine(in),
        AdviceLayout.readTaskType(in),
        in.text(),
        in.text(),
        in.text(),
        in.name(Submitter.class),
        in.text(),
        in.list(from -> new SiteException.SettingValue(from.text(), from.text())));
  }

  static void writeGrid(Encoder out, FamilyGrid grid) throws IOException {
    out.text(grid.cluster()).text(grid.unitKey()).text(grid.family()).text(grid.jobName());
    out.text(grid.baselineJobId()).list(grid.cells(), ResultLayout::writeCell);
  }

  static FamilyGrid readGrid(Decoder in) throws IOException {
    return new FamilyGrid(
        in.text(), in.text(), in.text(), in.text(), in.text(), in.list(ResultLayout::readCell));
  }

  private static void writeCell(Encoder out, Cell cell) throws IOException {
    out.text(cell.settings()).optional(cell.nodes(), (to, nodes) -> to.number(nodes));
    out.real(cell.inputScale()).optional(cell.answer(), ResultLayout::writePredicted);
    out.optional(cell.reason(), Encoder::text);
  }

  private static Cell readCell(Decoder in) throws IOException {
    return new Cell(
        in.text(),
        in.optional(Decoder::integer),
        in.real(),
        in.optional(ResultLayout::readPredicted),
        in.optional(Decoder::text));
  }

  private static void writePredicted(Encoder out, Predicted answer) throws IOException {
    AdviceLayout.writeEstimate(out, answer.estimate());
    out.number(answer.maps()).number(answer.reduces());
    out.optional(answer.memoryRisk(), Encoder::text);
  }

  private static Predicted readPredicted(Decoder in) throws IOException {
    return new Predicted(
        AdviceLayout.readEstimate(in), in.integer(), in.integer(), in.optional(Decoder::text));
  }
}
