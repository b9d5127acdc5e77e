package io.jobfit.store.row;

import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.codec.Codecs;
import java.io.Serializable;

/**
 * A stored run without its body. Whoever remembers the digests can tell later which runs are new,
 * changed or deleted, without reading or decoding any.
 *
 * @param digest of the summary, the whole run and its profile. Storing the same run again leaves it
 *     as it is
 */
@SuppressWarnings("ArrayRecordComponent") // Heads are compared by their digests.
public record RunHead(RunKey key, long digest, byte[] encodedSummary) implements Serializable {
  /** Decodes it anew. Spark moves the bytes far sooner than the fields. */
  public RunSummary summary() {
    return Codecs.RUN_SUMMARY.decode(encodedSummary);
  }
}
