package io.jobfit.store;

import com.google.common.base.Throwables;
import io.jobfit.core.BadInputException;
import io.jobfit.store.security.KerberosLogin;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.MasterNotRunningException;
import org.apache.hadoop.hbase.NotServingRegionException;
import org.apache.hadoop.hbase.PleaseHoldException;
import org.apache.hadoop.hbase.RegionException;
import org.apache.hadoop.hbase.client.NoServerForRegionException;
import org.apache.hadoop.hbase.client.RetriesExhaustedException;
import org.apache.hadoop.hbase.ipc.ServerNotRunningYetException;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.TokenProvider;
import org.apache.zookeeper.KeeperException;

/**
 * Finds the cause behind a failure of the store, since HBase tells its clients only that it has
 * gone.
 */
public final class StoreFaults {
  /** A server that stops on a full disk frees a few files of its own. */
  private static final long FULL_BYTES = 16 << 20;

  private static final Pattern DENIED =
      Pattern.compile("Insufficient permissions (?:for user '|\\(user=)([^',/@]+)");

  private static final Pattern HUNG_UP =
      Pattern.compile("Connection (closed|reset)|Broken pipe|ClosedChannel");

  private StoreFaults() {}

  /** What to tell the user, if the disk is full, or HBase is away or refuses. */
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
        : refusal(location, failure);
  }

  /** Why the first call to an external store failed. */
  static String whyUnopened(StoreLocation location, Configuration conf, IOException failure) {
    // HBase's client drops the reason that a secured server gives before it hangs up.
    boolean hungUp =
        !User.isHBaseSecurityEnabled(conf)
            && Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> HUNG_UP.matcher(cause.toString()).find());
    String otherwise =
        hungUp
            ? "The HBase at "
                + location
                + " hung up, as one does that demands Kerberos. Put the folder of its"
                + " hbase-site.xml in JOBFIT_CLASSPATH, or under jobfit-submit in"
                + " --driver-class-path."
            : "No HBase answers at "
                + location
                + ". Check ZooKeeper's host and port, and that HBase is running.";
    return KerberosLogin.explain(failure).or(() -> refusal(location, failure)).orElse(otherwise);
  }

  /** What a secured HBase's administrator must do. Remote faults keep only their words. */
  private static Optional<String> refusal(StoreLocation location, Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      String said = String.valueOf(cause.getMessage());
      Matcher denied = DENIED.matcher(said);
      if (denied.find()) {
        return Optional.of(
            "The HBase at %s denies %s permission. In its shell, have an administrator run: create_namespace 'jobfit'; grant '%s', 'RWCA', '@jobfit'"
                .formatted(location, denied.group(1), denied.group(1)));
      }
      if (said.contains("No registered coprocessor service found for AuthenticationService")) {
        return Optional.of(
            "The HBase at %s gives no tokens, which Spark needs. Add %s to its hbase.coprocessor.region.classes."
                .formatted(location, TokenProvider.class.getName()));
      }
    }
    return Optional.empty();
  }

  private static boolean isOutage(Throwable failure) {
    return failure instanceof KeeperException
        || failure instanceof MasterNotRunningException
        || failure instanceof RetriesExhaustedException
        || failure instanceof RegionException
        || failure instanceof NoServerForRegionException
        || failure instanceof NotServingRegionException
        || failure instanceof PleaseHoldException
        || failure instanceof ServerNotRunningYetException
        // A call that is not retried fails in HBase's own copy of Netty, which HDFS does not use.
        || (failure instanceof ConnectException
            && failure.getClass().getName().startsWith("org.apache.hbase."));
  }

  public static boolean isFull(Path folder) {
    return folder.toFile().getTotalSpace() > 0 && folder.toFile().getUsableSpace() < FULL_BYTES;
  }
}
