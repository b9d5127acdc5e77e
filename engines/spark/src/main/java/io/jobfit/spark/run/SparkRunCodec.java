package io.jobfit.spark.run;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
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
    DagLayout.writeHeader(out, run.header());
    out.text(run.submissionKey())
        .name(run.kind())
        .name(run.master())
        .flag(run.statusInferred())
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
        DagLayout.readHeader(in),
        in.text(),
        in.name(ApplicationKind.class),
        in.name(Master.class),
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
