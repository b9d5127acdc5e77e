package io.jobfit.store;

import com.google.common.base.Throwables;
import io.jobfit.core.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.MasterNotRunningException;
import org.apache.hadoop.hbase.NotServingRegionException;
import org.apache.hadoop.hbase.PleaseHoldException;
import org.apache.hadoop.hbase.RegionException;
import org.apache.hadoop.hbase.client.NoServerForRegionException;
import org.apache.hadoop.hbase.client.RetriesExhaustedException;
import org.apache.hadoop.hbase.ipc.ServerNotRunningYetException;
import org.apache.zookeeper.KeeperException;

/**
 * Finds the cause behind a failure of the store, since HBase tells its clients only that it has
 * gone.
 */
public final class StoreFaults {
  /** A server that stops on a full disk frees a few files of its own. */
  private static final long FULL_BYTES = 16 << 20;

  private StoreFaults() {}

  /** What to tell the user, if the disk is full or HBase is away. */
  public static Optional<String> explain(StoreLocation location, Throwable failure) {
    if (location instanceof StoreLocation.Folder folder) {
      return isFull(folder.path())
          ? Optional.of(
              "The disk of %s is full. Make room and run again: nothing is lost.".formatted(folder))
          : Optional.empty();
    }
    List<Throwable> causes = Throwables.getCausalChain(failure);
    return causes.stream().noneMatch(BadInputException.class::isInstance)
            && causes.stream().anyMatch(StoreFaults::isOutage)
        ? Optional.of(
            "The HBase at %s has stopped answering. Run again once it is back: nothing is lost."
                .formatted(location))
        : Optional.empty();
  }

  private static boolean isOutage(Throwable failure) {
    return failure instanceof KeeperException
        || failure instanceof MasterNotRunningException
        || failure instanceof RetriesExhaustedException
        || failure instanceof RegionException
        || failure instanceof NoServerForRegionException
        || failure instanceof NotServingRegionException
        || failure instanceof PleaseHoldException
        || failure instanceof ServerNotRunningYetException;
  }

  public static boolean isFull(Path folder) {
    return folder.toFile().getTotalSpace() > 0 && folder.toFile().getUsableSpace() < FULL_BYTES;
  }
}
