package io.jobfit.store.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.run.UnitRuns;
import java.io.IOException;

/** The fields of a run's summary, in their stored order. */
final class RunSummaryLayout {
  private RunSummaryLayout() {}

  static void write(Encoder out, RunSummary run) throws IOException {
    out.text(run.executionEngine()).name(run.submitter()).text(run.cluster()).text(run.jobId());
    out.text(run.family())
        .text(run.unitKey())
        .text(run.execution())
        .optional(run.stage(), Encoder::text);
    out.text(run.name()).text(run.user()).text(run.queue());
    out.name(run.status()).name(run.failure()).name(run.purpose());
    out.optional(run.submitMs(), Encoder::number).optional(run.launchMs(), Encoder::number);
    out.optional(run.finishMs(), Encoder::number).flag(run.hasConf());
    out.optional(run.stamp(), Encoder::text).number(run.attempts());
    out.optional(run.gbSeconds(), Encoder::real).optional(run.taskGbSeconds(), Encoder::real);
    out.real(run.vcoreSeconds()).map(run.counts(), Encoder::text, Encoder::number);
    out.text(run.path());
  }

  static RunSummary read(Decoder in) throws IOException {
    return new RunSummary(
        in.text(),
        in.name(Submitter.class),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.optional(Decoder::text),
        in.text(),
        in.text(),
        in.text(),
        in.name(RunStatus.class),
        in.name(Failure.class),
        in.name(RunPurpose.class),
        in.optional(Decoder::number),
        in.optional(Decoder::number),
        in.optional(Decoder::number),
        in.flag(),
        in.optional(Decoder::text),
        in.integer(),
        in.optional(Decoder::real),
        in.optional(Decoder::real),
        in.real(),
        in.map(Decoder::text, Decoder::number),
        in.text());
  }

  static void writeFamily(Encoder out, FamilySummary family) throws IOException {
    write(out, family.latest());
    out.number(family.runs()).number(family.successes()).number(family.withConf());
  }

  static FamilySummary readFamily(Decoder in) throws IOException {
    return new FamilySummary(read(in), in.number(), in.number(), in.number());
  }

  static void writeUnit(Encoder out, UnitRuns unit) throws IOException {
    out.list(unit.runs(), RunSummaryLayout::write)
        .map(unit.digests(), Encoder::text, Encoder::number);
  }

  static UnitRuns readUnit(Decoder in) throws IOException {
    return new UnitRuns(in.list(RunSummaryLayout::read), in.map(Decoder::text, Decoder::number));
  }
}
