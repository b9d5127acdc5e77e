package io.jobfit.spark.run;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.DagLayout;
import io.jobfit.spark.settings.SparkSettings;
import java.io.IOException;
import java.util.Set;

/** How a {@link SparkRun} is stored. */
public final class SparkRunCodec {
  public static final Codec<SparkRun> RUN =
      new Codec<>("Spark run", 'Z', 1, SparkRunCodec::write, SparkRunCodec::read);

  private SparkRunCodec() {}

  private static void write(Encoder out, SparkRun run) throws IOException {
    SparkSettings settings = run.settings();
    out.text(run.cluster())
        .text(run.jobId())
        .text(run.name())
        .text(run.user())
        .text(run.queue())
        .text(run.family())
        .text(run.submissionKey())
        .name(run.submitter())
        .name(run.kind())
        .name(run.master())
        .name(run.status())
        .flag(run.statusInferred())
        .name(run.failure())
        .list(run.causes(), Encoder::name)
        .optional(run.submitMs(), Encoder::number)
        .number(run.startedMs())
        .flag(run.hasConf())
        .text(settings.version())
        .flag(settings.python())
        .map(settings.values(), Encoder::text, Encoder::text)
        .map(settings.sources(), Encoder::text, Encoder::name)
        .list(run.traits(), Encoder::name)
        .optional(run.driverPeakHeapBytes(), Encoder::number)
        .optional(run.executorPeakRssBytes(), Encoder::number);
    DagLayout.write(out, run.dag());
  }

  private static SparkRun read(Decoder in) throws IOException {
    return new SparkRun(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(Submitter.class),
        in.name(ApplicationKind.class),
        in.name(Master.class),
        in.name(RunStatus.class),
        in.flag(),
        in.name(Failure.class),
        Set.copyOf(in.list(from -> from.name(Failure.class))),
        in.optional(Decoder::number),
        in.number(),
        in.flag(),
        new SparkSettings(
            in.text(),
            in.flag(),
            in.map(Decoder::text, Decoder::text),
            in.map(Decoder::text, from -> from.name(SparkSettings.Source.class))),
        Set.copyOf(in.list(from -> from.name(Trait.class))),
        in.optional(Decoder::number),
        in.optional(Decoder::number),
        DagLayout.read(in));
  }
}
