package io.jobfit.tez.run;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.dag.run.DagLayout;
import java.io.IOException;
import java.util.Set;

/** How a {@link TezRun} is stored. */
public final class TezRunCodec {
  public static final Codec<TezRun> RUN =
      new Codec<>("Tez run", 't', 1, TezRunCodec::write, TezRunCodec::read);

  private TezRunCodec() {}

  private static void write(Encoder out, TezRun run) throws IOException {
    DagLayout.writeHeader(out, run.header());
    out.optional(run.restartMs(), Encoder::number)
        .map(run.submission().values(), Encoder::text, Encoder::text)
        .list(run.traits(), Encoder::name)
        .number(run.memory().heapBesideBufferBytes())
        .number(run.memory().outsideHeapBytes())
        .number(run.sessionMbMs());
    DagLayout.write(out, run.dag());
  }

  private static TezRun read(Decoder in) throws IOException {
    return new TezRun(
        DagLayout.readHeader(in),
        in.optional(Decoder::number),
        new TezSettings(in.map(Decoder::text, Decoder::text)),
        Set.copyOf(in.list(from -> from.name(QueryTrait.class))),
        new TaskMemory(in.number(), in.number()),
        in.number(),
        DagLayout.read(in));
  }
}
