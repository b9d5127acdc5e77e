package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.IOException;

/** The fields of features and matches, in their stored order. */
final class MatchLayout {
  private MatchLayout() {}

  static void writeFeatures(Encoder out, Features features) throws IOException {
    writeIdentity(out, features.run());
    out.number(features.input()).real(features.inputBytes()).text(features.terms());
    writeTaskFeatures(out, features.map());
    out.optional(features.reduce(), MatchLayout::writeTaskFeatures);
  }

  static Features readFeatures(Decoder in) throws IOException {
    return new Features(
        readIdentity(in),
        in.integer(),
        in.real(),
        in.text(),
        readTaskFeatures(in),
        in.optional(MatchLayout::readTaskFeatures));
  }

  static void writeMatch(Encoder out, Match match) throws IOException {
    writeIdentity(out.text(match.matcher()), match.probe());
    out.flag(match.hasReducers());
    out.optional(match.map(), MatchLayout::writePick)
        .optional(match.reduce(), MatchLayout::writePick);
    out.list(
        match.stages(),
        (to, stage) ->
            to.name(stage.side()).text(stage.name()).number(stage.left()).text(stage.detail()));
  }

  static Match readMatch(Decoder in) throws IOException {
    return new Match(
        in.text(),
        readIdentity(in),
        in.flag(),
        in.optional(MatchLayout::readPick),
        in.optional(MatchLayout::readPick),
        in.list(
            from ->
                new Match.MatchingStep(
                    from.name(TaskType.class), from.text(), from.integer(), from.text())));
  }

  private static void writePick(Encoder out, Match.MatchedRun pick) throws IOException {
    writeIdentity(out, pick.run());
    out.name(pick.matchType()).real(pick.confidence());
  }

  private static Match.MatchedRun readPick(Decoder in) throws IOException {
    return new Match.MatchedRun(readIdentity(in), in.name(Match.MatchType.class), in.real());
  }

  private static void writeIdentity(Encoder out, Features.Identity run) throws IOException {
    out.text(run.cluster())
        .text(run.jobId())
        .text(run.family())
        .text(run.unitKey())
        .text(run.name());
    out.name(run.submitter()).flag(run.sample()).flag(run.profiled()).number(run.startMs());
  }

  private static Features.Identity readIdentity(Decoder in) throws IOException {
    return new Features.Identity(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(Submitter.class),
        in.flag(),
        in.flag(),
        in.number());
  }

  private static void writeTaskFeatures(Encoder out, TaskFeatures tasks) throws IOException {
    out.map(tasks.names(), Encoder::name, Encoder::text)
        .optional(tasks.graph(), CodeLayout::writeGraph);
    out.map(tasks.statistics(), Encoder::name, Encoder::real)
        .map(tasks.costs(), Encoder::name, Encoder::real);
  }

  private static TaskFeatures readTaskFeatures(Decoder in) throws IOException {
    return new TaskFeatures(
        in.map(key -> key.name(Category.class), Decoder::text),
        in.optional(CodeLayout::readGraph),
        in.map(key -> key.name(Statistic.class), Decoder::real),
        in.map(key -> key.name(CostFactor.class), Decoder::real));
  }
}
