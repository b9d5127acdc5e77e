package io.jobfit.tez.run;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.DagLayout;
import java.io.IOException;
import java.util.Set;

/** How a {@link TezRun} is stored. */
public final class TezRunCodec {
  public static final Codec<TezRun> RUN =
      new Codec<>("Tez run", 't', 1, TezRunCodec::write, TezRunCodec::read);

  private TezRunCodec() {}

  private static void write(Encoder out, TezRun run) throws IOException {
    out.text(run.cluster())
        .text(run.jobId())
        .text(run.name())
        .text(run.user())
        .text(run.queue())
        .text(run.family())
        .name(run.submitter())
        .name(run.status())
        .name(run.failure())
        .list(run.causes(), Encoder::name)
        .optional(run.submitMs(), Encoder::number)
        .number(run.startedMs())
        .optional(run.restartMs(), Encoder::number)
        .flag(run.hasConf())
        .map(run.submission().values(), Encoder::text, Encoder::text)
        .list(run.traits(), Encoder::name)
        .number(run.memory().heapBesideBufferBytes())
        .number(run.memory().outsideHeapBytes())
        .number(run.sessionMbMs());
    DagLayout.write(out, run.dag());
  }

  private static TezRun read(Decoder in) throws IOException {
    return new TezRun(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(Submitter.class),
        in.name(RunStatus.class),
        in.name(Failure.class),
        Set.copyOf(in.list(from -> from.name(Failure.class))),
        in.optional(Decoder::number),
        in.number(),
        in.optional(Decoder::number),
        in.flag(),
        new TezSettings(in.map(Decoder::text, Decoder::text)),
        Set.copyOf(in.list(from -> from.name(QueryTrait.class))),
        new TaskMemory(in.number(), in.number()),
        in.number(),
        DagLayout.read(in));
  }
}
