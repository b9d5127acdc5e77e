package io.jobfit.store;

import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.StoredRun;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A run's row: its summary, and the run in numbered pieces, since HBase refuses a cell over 10 MB.
 * The first short piece is the last, so any that a longer run has left behind are never read.
 */
final class RunCells {
  private static final int PIECE_BYTES = 1 << 20;

  private RunCells() {}

  static Put put(RunSummary summary, byte[] bytes) {
    Put put = Schema.put(Keys.run(summary.key()), Codecs.RUN_SUMMARY.encode(summary));
    for (int from = 0; from <= bytes.length; from += PIECE_BYTES) {
      byte[] piece = Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PIECE_BYTES));
      put.addColumn(Schema.BODY, Bytes.toBytes(from / PIECE_BYTES), piece);
    }
    return put;
  }

  static Get summaryOnly(RunKey key) {
    return new Get(Keys.run(key)).addFamily(Schema.DATA);
  }

  static RunSummary summary(Result row) {
    return Codecs.RUN_SUMMARY.decode(row.getValue(Schema.DATA, Schema.VALUE));
  }

  static StoredRun run(Result row, Engines engines) {
    return new StoredRun(engines.decodeRun(body(row)), summary(row).path());
  }

  static byte[] body(Result row) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (byte[] piece : row.getFamilyMap(Schema.BODY).values()) {
      bytes.writeBytes(piece);
      if (piece.length < PIECE_BYTES) {
        break;
      }
    }
    return bytes.toByteArray();
  }
}
