package io.jobfit.store.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.findings.TimelineBar;
import java.io.IOException;

/** The fields of a family's findings, phases and timeline, in their stored order. */
final class DiagnosisLayout {
  private DiagnosisLayout() {}

  static void write(Encoder out, Diagnosis one) throws IOException {
    out.text(one.cluster())
        .text(one.unitKey())
        .text(one.family())
        .optional(one.stage(), Encoder::text);
    out.text(one.jobName())
        .text(one.user())
        .text(one.queue())
        .text(one.jobId())
        .real(one.runsPerDay());
    out.list(one.findings(), DiagnosisLayout::writeFinding);
    out.list(
        one.phases(),
        (to, part) ->
            to.text(part.whole()).text(part.name()).real(part.seconds()).real(part.share()));
    out.list(
        one.timeline(),
        (to, bar) ->
            to.flag(bar.advised())
                .text(bar.side())
                .number(bar.task())
                .real(bar.start())
                .real(bar.finish()));
    out.text(one.timelineJobId());
  }

  static Diagnosis read(Decoder in) throws IOException {
    Diagnosis one =
        new Diagnosis(
            in.text(),
            in.text(),
            in.text(),
            in.optional(Decoder::text),
            in.text(),
            in.text(),
            in.text(),
            in.text(),
            in.real(),
            in.list(DiagnosisLayout::readFinding),
            in.list(from -> new PhaseTime(from.text(), from.text(), from.real(), from.real())),
            in.list(
                from ->
                    new TimelineBar(
                        from.flag(),
                        AdviceLayout.readTaskType(from),
                        from.integer(),
                        from.real(),
                        from.real())));
    return in.version() < 2 ? one : one.with(one.timeline(), in.text());
  }

  private static void writeFinding(Encoder out, Finding one) throws IOException {
    out.name(one.kind()).optional(one.side(), Encoder::text).name(one.fixType());
    out.optional(one.seconds(), Encoder::real).optional(one.gbSeconds(), Encoder::real);
    out.text(one.detail()).text(one.remedy());
  }

  private static Finding readFinding(Decoder in) throws IOException {
    return new Finding(
        in.name(Finding.FindingType.class),
        in.optional(AdviceLayout::readTaskType),
        in.name(Finding.FixType.class),
        in.optional(Decoder::real),
        in.optional(Decoder::real),
        in.text(),
        in.text());
  }

  static void writeUnusual(Encoder out, UnusualRun run) throws IOException {
    CostLayout.writeJob(out.text(run.cluster()), run.job());
    out.text(run.jobId())
        .number(run.startMs())
        .real(run.seconds())
        .optional(run.queueSeconds(), Encoder::real);
    out.text(run.usualJobId())
        .real(run.usualSeconds())
        .text(run.cause())
        .real(run.causeSeconds())
        .text(run.detail());
  }

  static UnusualRun readUnusual(Decoder in) throws IOException {
    return new UnusualRun(
        in.text(),
        CostLayout.readJob(in),
        in.text(),
        in.number(),
        in.real(),
        in.optional(Decoder::real),
        in.text(),
        in.real(),
        in.text(),
        in.real(),
        in.text());
  }
}
