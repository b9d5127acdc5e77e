package io.jobfit.store.codec;

import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.StageEffect;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.JvmOptions;
import java.io.IOException;
import java.util.Locale;

/** The fields of a recommendation, in their stored order. */
final class AdviceLayout {
  private AdviceLayout() {}

  static void write(Encoder out, Recommendation advice) throws IOException {
    out.text(advice.cluster()).text(advice.unitKey()).text(advice.family());
    out.text(advice.executionEngine()).name(advice.submitter());
    out.text(advice.jobName()).text(advice.user()).text(advice.queue()).text(advice.version());
    out.name(advice.verdict()).text(advice.summary());
    out.list(advice.changes(), AdviceLayout::writeChange);
    out.optional(advice.effect(), AdviceLayout::writeEffect);
    out.optional(advice.fastest(), AdviceLayout::writeEstimate);
    out.list(advice.withheld(), AdviceLayout::writeWithheld);
    out.list(advice.stages(), AdviceLayout::writeStage);
    out.number(advice.runsSeen()).optional(advice.backtestError(), Encoder::real);
    out.name(advice.activity().recurrence());
    out.real(advice.activity().runsPerDay()).real(advice.activity().expectedPerDay());
  }

  static Recommendation read(Decoder in) throws IOException {
    return new Recommendation(
        in.text(),
        in.text(),
        in.text(),
        readExecutionEngine(in),
        in.name(Submitter.class),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(Verdict.class),
        in.text(),
        in.list(AdviceLayout::readChange),
        in.optional(AdviceLayout::readEffect),
        in.version() < 2 ? null : in.optional(AdviceLayout::readEstimate),
        in.list(AdviceLayout::readWithheld),
        in.list(AdviceLayout::readStage),
        in.integer(),
        in.version() < 2 ? null : in.optional(Decoder::real),
        readActivity(in));
  }

  /** Format 1 had one engine, and did not name it. */
  static String readExecutionEngine(Decoder in) throws IOException {
    return in.version() < 2 ? "mapreduce" : in.text();
  }

  /** Format 1 has a task's type in upper case. */
  static String readTaskType(Decoder in) throws IOException {
    return in.text().toLowerCase(Locale.ROOT);
  }

  private static Activity readActivity(Decoder in) throws IOException {
    if (in.version() < 2) {
      double perDay = in.real();
      return new Activity(Activity.Recurrence.RECURRING, perDay, perDay);
    }
    return new Activity(in.name(Activity.Recurrence.class), in.real(), in.real());
  }

  static void writeChange(Encoder out, Change change) throws IOException {
    out.text(change.setting()).text(change.current()).text(change.recommended());
    out.text(change.reason()).name(change.setBy());
  }

  /** Layout 1 kept every JVM flag that did not look like a secret. */
  static Change readChange(Decoder in) throws IOException {
    String key = in.text();
    return new Change(
        key,
        JvmOptions.keptValue(key, in.text()),
        JvmOptions.keptValue(key, in.text()),
        in.text(),
        in.version() < 2 ? Recommendation.SetBy.SETTING : in.name(Recommendation.SetBy.class));
  }

  static void writeEstimate(Encoder out, Estimate estimate) throws IOException {
    out.real(estimate.seconds()).real(estimate.secondsLow()).real(estimate.secondsHigh());
    out.real(estimate.gbSeconds());
  }

  static Estimate readEstimate(Decoder in) throws IOException {
    return new Estimate(in.real(), in.real(), in.real(), in.real());
  }

  private static void writeEffect(Encoder out, Effect effect) throws IOException {
    writeEstimate(out, effect.before());
    writeEstimate(out, effect.after());
  }

  private static Effect readEffect(Decoder in) throws IOException {
    return new Effect(readEstimate(in), readEstimate(in));
  }

  private static void writeWithheld(Encoder out, Withheld withheld) throws IOException {
    out.list(withheld.changes(), AdviceLayout::writeChange);
    writeEstimate(out, withheld.after());
    out.text(withheld.risk()).text(withheld.policyLine());
  }

  private static Withheld readWithheld(Decoder in) throws IOException {
    return new Withheld(in.list(AdviceLayout::readChange), readEstimate(in), in.text(), in.text());
  }

  private static void writeStage(Encoder out, StageEffect stage) throws IOException {
    out.text(stage.family()).text(stage.jobId());
    out.optional(stage.effect(), AdviceLayout::writeEffect);
    out.number(stage.minInputBytes()).number(stage.maxInputBytes());
  }

  private static StageEffect readStage(Decoder in) throws IOException {
    return new StageEffect(
        in.text(),
        in.text(),
        in.version() < 2 ? readEffect(in) : in.optional(AdviceLayout::readEffect),
        in.number(),
        in.number());
  }
}
