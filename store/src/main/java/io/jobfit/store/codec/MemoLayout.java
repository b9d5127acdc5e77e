package io.jobfit.store.codec;

import io.jobfit.core.Problems;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.store.row.HourFacts;
import io.jobfit.store.row.Memo;
import io.jobfit.store.row.SweptUnit;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;

/**
 * The fields of what the steps remember from night to night, in their stored order. A new version
 * of jobfit forgets all of it.
 */
final class MemoLayout {
  private MemoLayout() {}

  static void writeMemo(Encoder out, Memo memo) throws IOException {
    out.text(memo.key().cluster())
        .text(memo.key().unitKey())
        .text(memo.fingerprint())
        .number(memo.latestMs());
    out.map(memo.runs(), Encoder::text, Encoder::number).list(memo.counts(), Encoder::number);
    memo.problems().write(out);
  }

  static Memo readMemo(Decoder in) throws IOException {
    return new Memo(
        new UnitKey(in.text(), in.text()),
        in.text(),
        in.number(),
        in.map(Decoder::text, Decoder::number),
        in.list(Decoder::number),
        Problems.read(in));
  }

  static void writeHour(Encoder out, HourFacts hour) throws IOException {
    out.list(hour.key(), Encoder::text).number(hour.digest()).encoded(hour.facts());
  }

  static HourFacts readHour(Decoder in) throws IOException {
    return new HourFacts(in.list(Decoder::text), in.number(), in.encoded());
  }

  static void writeSwept(Encoder out, SweptUnit unit) throws IOException {
    SweptUnit.Search search = unit.search();
    out.text(unit.key().cluster()).text(unit.key().unitKey());
    out.text(search.fingerprint())
        .number(search.atMs())
        .number(search.digest())
        .number(search.runs());
    out.list(search.newest(), Encoder::text).real(search.vcoreSeconds());
    out.list(unit.checked(), Encoder::number);
    out.optional(
        unit.review(),
        (to, review) -> AdviceLayout.write(to.text(review.forTheTuner()), review.advice()));
    writeImpacts(out, unit.impacts());
    out.list(unit.unusualRuns(), DiagnosisLayout::writeUnusual).real(unit.findingsPerDay());
    unit.problems().write(out);
  }

  static SweptUnit readSwept(Decoder in) throws IOException {
    return new SweptUnit(
        new UnitKey(in.text(), in.text()),
        new SweptUnit.Search(
            in.text(), in.number(), in.number(), in.integer(), in.list(Decoder::text), in.real()),
        new HashSet<>(in.list(Decoder::number)),
        in.optional(MemoLayout::readReview),
        readImpacts(in),
        in.list(DiagnosisLayout::readUnusual),
        in.real(),
        Problems.read(in));
  }

  private static Review readReview(Decoder in) throws IOException {
    String forTheTuner = in.text();
    return new Review(AdviceLayout.read(in), List.of(), List.of(), forTheTuner);
  }

  static void writeImpacts(Encoder out, List<CandidateImpact> impacts) throws IOException {
    out.list(
        impacts,
        (to, impact) -> {
          ResultLayout.writeExemption(to, impact.exception());
          to.number(impact.usedMbSeconds())
              .list(
                  impact.candidates(),
                  (each, one) ->
                      each.flag(one.reached())
                          .number(one.savedMbSeconds())
                          .optional(one.objection(), Encoder::text));
        });
  }

  static List<CandidateImpact> readImpacts(Decoder in) throws IOException {
    return in.list(
        from ->
            new CandidateImpact(
                ResultLayout.readExemption(from),
                from.number(),
                from.list(
                    each ->
                        new CandidateImpact.CandidateResult(
                            each.flag(), each.number(), each.optional(Decoder::text)))));
  }
}
