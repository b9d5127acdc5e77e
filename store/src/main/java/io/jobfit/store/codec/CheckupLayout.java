package io.jobfit.store.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.findings.Bar;
import io.jobfit.core.findings.Checkup;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import java.io.IOException;

/** The fields of a family's findings, phases and timeline, in their stored order. */
final class CheckupLayout {
  private CheckupLayout() {}

  static void write(Encoder out, Checkup one) throws IOException {
    out.text(one.cluster())
        .text(one.subject())
        .text(one.family())
        .optional(one.stage(), Encoder::text);
    out.text(one.jobName())
        .text(one.user())
        .text(one.queue())
        .text(one.jobId())
        .real(one.runsPerDay());
    out.list(one.findings(), CheckupLayout::writeFinding);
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
  }

  static Checkup read(Decoder in) throws IOException {
    return new Checkup(
        in.text(),
        in.text(),
        in.text(),
        in.optional(Decoder::text),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.real(),
        in.list(CheckupLayout::readFinding),
        in.list(from -> new PhaseTime(from.text(), from.text(), from.real(), from.real())),
        in.list(
            from ->
                new Bar(
                    from.flag(),
                    AdviceLayout.readTaskType(from),
                    from.integer(),
                    from.real(),
                    from.real())));
  }

  private static void writeFinding(Encoder out, Finding one) throws IOException {
    out.name(one.kind()).optional(one.side(), Encoder::text).name(one.mend());
    out.optional(one.seconds(), Encoder::real).optional(one.gbSeconds(), Encoder::real);
    out.text(one.detail()).text(one.remedy());
  }

  private static Finding readFinding(Decoder in) throws IOException {
    return new Finding(
        in.name(Finding.Kind.class),
        in.optional(AdviceLayout::readTaskType),
        in.name(Finding.Mend.class),
        in.optional(Decoder::real),
        in.optional(Decoder::real),
        in.text(),
        in.text());
  }
}
