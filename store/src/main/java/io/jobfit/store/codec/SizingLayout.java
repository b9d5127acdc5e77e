package io.jobfit.store.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.Candidate.JobPlan;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.core.sizing.Goal;
import io.jobfit.core.sizing.SizingResult;
import java.io.IOException;

/** The fields of a sizing query's answer, in their stored order. */
final class SizingLayout {
  private SizingLayout() {}

  static void write(Encoder out, SizingResult sizing) throws IOException {
    Goal goal = sizing.goal();
    out.text(sizing.query()).optional(goal.minimize(), Encoder::name);
    out.optional(goal.deadlineSeconds(), Encoder::real)
        .optional(goal.budgetUsd(), Encoder::real)
        .flag(goal.byUpperEnd());
    out.optional(sizing.today(), SizingLayout::writeCandidate);
    out.optional(sizing.best(), SizingLayout::writeCandidate);
    out.optional(sizing.nearestMiss(), SizingLayout::writeCandidate);
    out.list(sizing.candidates(), SizingLayout::writeCandidate)
        .number(sizing.space())
        .list(sizing.notes(), Encoder::text)
        .real(sizing.runsPerMonth());
  }

  static SizingResult read(Decoder in) throws IOException {
    return new SizingResult(
        in.text(),
        new Goal(
            in.optional(from -> from.name(Goal.Minimized.class)),
            in.optional(Decoder::real),
            in.optional(Decoder::real),
            in.flag()),
        in.optional(SizingLayout::readCandidate),
        in.optional(SizingLayout::readCandidate),
        in.optional(SizingLayout::readCandidate),
        in.list(SizingLayout::readCandidate),
        in.number(),
        in.list(Decoder::text),
        in.version() < 2 ? SizingResult.DAILY : in.real());
  }

  private static void writeCandidate(Encoder out, Candidate one) throws IOException {
    out.optional(one.nodeType(), Encoder::text).number(one.nodes());
    out.real(one.seconds()).real(one.secondsLow()).real(one.secondsHigh());
    out.optional(one.usd(), Encoder::real)
        .optional(one.usdHigh(), Encoder::real)
        .optional(one.startHour(), Encoder::real);
    out.flag(one.atLeast()).name(one.evidence()).list(one.assumed(), Encoder::text);
    out.list(
        one.jobs(),
        (to, job) ->
            to.text(job.job())
                .real(job.seconds())
                .list(job.changes(), AdviceLayout::writeChange)
                .text(job.risk()));
    out.optional(
        one.tightest(),
        (to, limit) -> to.text(limit.job()).real(limit.seconds()).real(limit.limitSeconds()));
  }

  private static Candidate readCandidate(Decoder in) throws IOException {
    return new Candidate(
        in.optional(Decoder::text),
        in.integer(),
        in.real(),
        in.real(),
        in.real(),
        in.optional(Decoder::real),
        in.optional(Decoder::real),
        in.optional(Decoder::real),
        in.flag(),
        in.name(EvidenceLevel.class),
        in.list(Decoder::text),
        in.list(
            from ->
                new JobPlan(
                    from.text(), from.real(), from.list(AdviceLayout::readChange), from.text())),
        in.version() < 2
            ? null
            : in.optional(from -> new Candidate.JobLimit(from.text(), from.real(), from.real())));
  }
}
