package io.jobfit.store;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.jobfit.core.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.slf4j.LoggerFactory;

/**
 * One run's hold on an external store. It is renewed while the run lives, and expires if the run
 * dies. Its cell holds the expiry and the holder, and changes only by compare-and-set.
 */
final class Lease implements Closeable {
  static final Duration TERM = Duration.ofMinutes(5);
  static final byte[] ROW = Keys.texts("lease");

  /** Names the processes whose ids mean the same as this one's. A host's name does not do that. */
  private static final String NEIGHBOURS = neighbours();

  private final Connection connection;
  private final Clock clock;
  private final String holder =
      ManagementFactory.getRuntimeMXBean().getName() + " " + NEIGHBOURS + "/" + UUID.randomUUID();
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("jobfit-lease").setDaemon(true).build());

  private Lease(Connection connection, Clock clock) {
    this.connection = connection;
    this.clock = clock;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failures.
  static Lease acquire(Connection connection, Clock clock, StoreLocation where) throws IOException {
    Lease lease = new Lease(connection, clock);
    byte[] seen = lease.read();
    if (seen.length > 0 && Bytes.toLong(seen) > clock.millis() && !hasDied(holderOf(seen))) {
      String other = holderOf(seen);
      throw new BadInputException(
          "The store %s is in use by another jobfit run (process %s). If that has died, its lease ends at %s."
              .formatted(
                  where,
                  other.substring(0, other.lastIndexOf(' ')),
                  Instant.ofEpochMilli(Bytes.toLong(seen))));
    }
    if (!lease.replace(seen, clock.millis() + TERM.toMillis())) {
      throw new BadInputException("The store %s is in use by another jobfit run.".formatted(where));
    }
    long period = TERM.toMillis() / 5;
    lease.renewer.scheduleAtFixedRate(lease::renewOrLog, period, period, TimeUnit.MILLISECONDS);
    return lease;
  }

  private static String neighbours() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip()
          + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
          + System.getProperty("user.name").hashCode();
    } catch (IOException notLinux) {
      return UUID.randomUUID().toString();
    }
  }

  private static boolean hasDied(String holder) {
    return holder.contains(" " + NEIGHBOURS + "/")
        && ProcessHandle.of(Long.parseLong(holder.substring(0, holder.indexOf('@')))).isEmpty();
  }

  /** Extends the lease, and fails if another run has taken it meanwhile. */
  void renew() throws IOException {
    if (!holdUntil(clock.millis() + TERM.toMillis())) {
      throw new IOException("This run's lease on the store expired, and another run has taken it.");
    }
  }

  private void renewOrLog() {
    try {
      renew();
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(Lease.class).warn("Could not renew the lease", e);
    }
  }

  private synchronized boolean holdUntil(long expiryMs) throws IOException {
    byte[] seen = read();
    return seen.length > 0 && holderOf(seen).equals(holder) && replace(seen, expiryMs);
  }

  private static String holderOf(byte[] cell) {
    return Bytes.toString(cell, Long.BYTES);
  }

  private byte[] read() throws IOException {
    try (Table meta = connection.getTable(Schema.META.table())) {
      Result row = meta.get(new Get(ROW));
      return row.isEmpty() ? new byte[0] : row.value();
    }
  }

  private boolean replace(byte[] seen, long expiryMs) throws IOException {
    byte[] cell = Bytes.add(Bytes.toBytes(expiryMs), Bytes.toBytes(holder));
    CheckAndMutate.Builder check = CheckAndMutate.newBuilder(ROW);
    check =
        seen.length == 0
            ? check.ifNotExists(Schema.DATA, Schema.VALUE)
            : check.ifEquals(Schema.DATA, Schema.VALUE, seen);
    try (Table meta = connection.getTable(Schema.META.table())) {
      return meta.checkAndMutate(check.build(Schema.put(ROW, cell))).isSuccess();
    }
  }

  @Override
  public void close() throws IOException {
    renewer.shutdown();
    holdUntil(0);
  }
}
