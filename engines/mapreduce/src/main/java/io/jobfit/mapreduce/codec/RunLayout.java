package io.jobfit.mapreduce.codec;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.Probe;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.JobCounters;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Trace;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The fields of a run, in their stored order. */
final class RunLayout {

  private RunLayout() {}

  static void write(Encoder out, Run run) throws IOException {
    out.text(run.cluster()).text(run.jobId()).text(run.name()).text(run.user()).text(run.queue());
    out.name(run.status()).name(run.failure()).name(run.purpose()).name(run.generation());
    out.flag(run.uber());
    out.optional(run.submitMs(), Encoder::number);
    out.optional(run.launchMs(), Encoder::number);
    out.optional(run.finishMs(), Encoder::number);
    out.optional(run.restartMs(), Encoder::number);
    out.number(run.maps()).number(run.reduces());
    out.map(run.counters().total(), Encoder::text, Encoder::number);
    out.map(run.counters().map(), Encoder::text, Encoder::number);
    out.map(run.counters().reduce(), Encoder::text, Encoder::number);
    out.list(run.attempts(), RunLayout::writeAttempt);
    writeLineage(out, run.lineage());
    out.optional(run.conf(), RunLayout::writeConf);
  }

  static Run read(Decoder in) throws IOException {
    if (in.version() >= 2) {
      return readFields(in);
    }
    // Layout 1 kept secrets in names, and made keys of them. A name that is masked now was not read
    // so.
    Run run = readFields(in);
    Lineage was = run.lineage();
    if (was.script() != null || in.texts().contains(run.name())) {
      return run;
    }
    FamilyKey key =
        FamilyKey.renamed(
            FamilyKey.Engine.valueOf(was.submitter().name()), was.keyParts(), run.name());
    return run.rekeyed(
        run.cluster(),
        new Lineage(
            was.submitter(), key.family(), null, null, null, null, was.traits(), key.parts()));
  }

  private static Run readFields(Decoder in) throws IOException {
    return new Run(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(RunStatus.class),
        in.name(Failure.class),
        in.name(RunPurpose.class),
        in.name(Run.Generation.class),
        in.flag(),
        in.optional(Decoder::number),
        in.optional(Decoder::number),
        in.optional(Decoder::number),
        in.version() < 2 ? null : in.optional(Decoder::number),
        in.integer(),
        in.integer(),
        new JobCounters(
            in.map(Decoder::text, Decoder::number),
            in.map(Decoder::text, Decoder::number),
            in.map(Decoder::text, Decoder::number)),
        in.list(RunLayout::readAttempt),
        readLineage(in),
        in.optional(RunLayout::readConf));
  }

  private static void writeAttempt(Encoder out, Attempt attempt) throws IOException {
    out.name(attempt.kind()).number(attempt.task()).number(attempt.number());
    out.name(attempt.outcome()).name(attempt.failure()).text(attempt.host());
    out.number(attempt.startMs()).number(attempt.mapFinishMs()).number(attempt.shuffleFinishMs());
    out.number(attempt.sortFinishMs()).number(attempt.finishMs());
    out.map(attempt.counters().asMap(), Encoder::name, Encoder::number);
    out.optional(attempt.trace(), RunLayout::writeTrace);
  }

  private static Attempt readAttempt(Decoder in) throws IOException {
    return new Attempt(
        in.name(Attempt.Kind.class),
        in.integer(),
        in.integer(),
        in.name(Attempt.AttemptStatus.class),
        in.name(Failure.class),
        in.text(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        AttemptCounters.of(in.map(key -> key.name(Counter.class), Decoder::number)),
        in.optional(RunLayout::readTrace));
  }

  private static void writeTrace(Encoder out, Trace trace) throws IOException {
    out.text(trace.input()).map(trace.values(), Encoder::name, Encoder::number);
    out.number(trace.fetchedBytes());
  }

  private static Trace readTrace(Decoder in) throws IOException {
    return new Trace(in.text(), in.map(key -> key.name(Probe.class), Decoder::number), in.number());
  }

  private static void writeLineage(Encoder out, Lineage lineage) throws IOException {
    out.name(lineage.submitter()).text(lineage.family());
    out.optional(lineage.script(), Encoder::text);
    out.optional(lineage.stage(), Encoder::text);
    out.optional(lineage.execution(), Encoder::text);
    out.optional(lineage.nextStages(), (to, stages) -> to.list(stages, Encoder::text));
    out.list(new TreeSet<>(lineage.traits()), Encoder::name);
    out.map(lineage.keyParts(), Encoder::text, Encoder::text);
  }

  private static Lineage readLineage(Decoder in) throws IOException {
    return new Lineage(
        in.name(Submitter.class),
        in.text(),
        in.optional(Decoder::text),
        in.optional(Decoder::text),
        in.optional(Decoder::text),
        in.optional(stages -> stages.list(Decoder::text)),
        Set.copyOf(in.list(trait -> trait.name(Lineage.Trait.class))),
        in.map(Decoder::text, Decoder::text));
  }

  private static void writeConf(Encoder out, JobConf conf) throws IOException {
    out.map(
        conf.entries(),
        Encoder::text,
        (to, entry) -> to.text(entry.value()).name(entry.source()).flag(entry.isFinal()));
    out.text(conf.inputs()).flag(conf.showsLaunch());
  }

  private static JobConf readConf(Decoder in) throws IOException {
    Map<String, JobConf.Entry> entries =
        in.map(
            Decoder::text,
            from ->
                new JobConf.Entry(from.text(), from.name(JobConf.ValueSource.class), from.flag()));
    if (in.version() < 2) {
      entries.replaceAll(
          (key, entry) ->
              new JobConf.Entry(
                  JvmOptions.keptValue(key, entry.value()), entry.source(), entry.isFinal()));
    }
    return new JobConf(entries, in.text(), in.version() >= 2 && in.flag());
  }
}
