package io.jobfit.cli.batch;

import io.jobfit.cli.InstallDir;
import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreFaults;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.StoreLocation;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.security.KerberosLogin;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSError;
import org.apache.spark.sql.SparkSession;

/** Opens a store with a Spark session, upgrades it if need be, and closes both after the work. */
public final class StoreSession {
  private StoreSession() {}

  interface Work<T> {
    T run(SparkSession spark, Store store) throws IOException;
  }

  public static long backUp(StoreLocation location, String to, Access access, Progress progress)
      throws IOException {
    return holding(
        location,
        List.of(to),
        progress,
        (spark, store) ->
            progress.during("backup", "Copying", () -> store.backup(spark).saveTo(to, access)));
  }

  public static long restore(StoreLocation location, String from, Progress progress)
      throws IOException {
    return holding(
        location,
        List.of(from),
        progress,
        (spark, store) -> {
          long cells =
              progress.during("restore", "Copying", () -> store.backup(spark).restoreFrom(from));
          upgrade(spark, store, progress);
          return cells;
        });
  }

  /** Returns how many runs the cluster has. */
  public static long renameCluster(
      StoreLocation location, String cluster, String name, Progress progress) throws IOException {
    return holding(
        location,
        List.of(),
        progress,
        (spark, store) ->
            progress.during("Renaming", () -> store.clusterEdits(spark).rename(cluster, name)));
  }

  /** Returns how many runs the cluster had. */
  public static long removeCluster(StoreLocation location, String cluster, Progress progress)
      throws IOException {
    return holding(
        location,
        List.of(),
        progress,
        (spark, store) ->
            progress.during("Removing", () -> store.clusterEdits(spark).remove(cluster)));
  }

  /** The paths are all that the work reads or writes outside the store. */
  static <T> T holding(StoreLocation location, List<String> paths, Progress progress, Work<T> work)
      throws IOException {
    List<URI> fileSystems = HadoopPaths.remoteFileSystems(paths);
    KerberosLogin.takeTokens(fileSystems);
    try (Store store =
        progress.during(
            "store", "Opening the store", () -> Store.open(location, InstalledEngines.ALL))) {
      if (location instanceof StoreLocation.Folder folder) {
        LogFile.keepWarningsIn(folder.path().resolve("logs"));
      }
      try (SparkSession spark =
          progress.during("spark", "Starting Spark", () -> SparkSessions.start(fileSystems))) {
        spark.sparkContext().addSparkListener(progress);
        FullDiskWatch watch = new FullDiskWatch(location, spark);
        try {
          upgrade(spark, store, progress);
          store.clusterEdits(spark).finish();
          T result = work.run(spark, store);
          store.noteClusters();
          return result;
        } finally {
          watch.stop();
        }
      }
    } catch (Exception | FSError e) {
      Optional<String> cause = StoreFaults.explain(location, e);
      if (cause.isPresent()) {
        throw new BadInputException(cause.get(), e);
      }
      throw e;
    }
  }

  private static void upgrade(SparkSession spark, Store store, Progress progress)
      throws IOException {
    String version = InstallDir.build();
    if (store.isOutdated()) {
      progress.during(
          "upgrade",
          "Upgrading the store",
          () -> {
            store.upgrade(spark);
            return StoreFormat.VERSION;
          });
    }
    if (store.meta().version().equals(version)) {
      return;
    }
    if (store.meta().completedSteps().isEmpty()) {
      store.adopt(spark, version);
    } else {
      progress.during(
          "version",
          "Preparing the store for this version",
          () -> {
            store.adopt(spark, version);
            return version;
          });
    }
  }
}
