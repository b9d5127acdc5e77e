package io.jobfit.store;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.StoredRun;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A run's row: its summary, digest and facts, and the run in numbered pieces, since HBase refuses a
 * cell over 10 MB. The first short piece is the last, so any that a longer run has left behind are
 * never read.
 */
final class RunCells {
  private static final int PIECE_BYTES = 1 << 20;

  private static final byte[] DIGEST = {'#'};

  private static final byte[] FACTS = {'f'};

  private RunCells() {}

  /** The digest covers what is worked out from the run, which a new version may do otherwise. */
  static Put put(RunSummary summary, byte[] bytes, byte[] facts, Optional<Encoded> profile) {
    byte[] head = Codecs.RUN_SUMMARY.encode(summary);
    Hasher digest =
        Hashing.murmur3_128().newHasher().putBytes(head).putBytes(bytes).putBytes(facts);
    profile.ifPresent(its -> digest.putBytes(its.bytes()));
    Put put =
        Schema.put(Keys.run(summary.key()), head)
            .addColumn(Schema.DATA, DIGEST, Bytes.toBytes(digest.hash().asLong()))
            .addColumn(Schema.DATA, FACTS, facts);
    for (int from = 0; from <= bytes.length; from += PIECE_BYTES) {
      byte[] piece = Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PIECE_BYTES));
      put.addColumn(Schema.BODY, Bytes.toBytes(from / PIECE_BYTES), piece);
    }
    return put;
  }

  static Get summaryOnly(RunKey key) {
    return new Get(Keys.run(key)).addColumn(Schema.DATA, Schema.VALUE);
  }

  static Get bodyOnly(RunKey key) {
    return new Get(Keys.run(key)).addFamily(Schema.BODY);
  }

  static Get factsOnly(RunKey key) {
    return new Get(Keys.run(key)).addColumn(Schema.DATA, FACTS);
  }

  static Scan keys() {
    return new Scan().addColumn(Schema.DATA, Schema.VALUE).setFilter(new KeyOnlyFilter());
  }

  static Scan heads() {
    return new Scan().addColumn(Schema.DATA, Schema.VALUE).addColumn(Schema.DATA, DIGEST);
  }

  static RunHead head(Result row) {
    return new RunHead(
        Keys.runOf(row.getRow()),
        Bytes.toLong(row.getValue(Schema.DATA, DIGEST)),
        row.getValue(Schema.DATA, Schema.VALUE));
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
