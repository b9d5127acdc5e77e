package io.jobfit.cli.batch;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreFaults;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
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
        progress,
        (spark, store) ->
            progress.during("backup", "Copying", () -> store.backup(spark).saveTo(to, access)));
  }

  public static long restore(StoreLocation location, String from, Progress progress)
      throws IOException {
    return holding(
        location,
        progress,
        (spark, store) -> {
          long cells =
              progress.during("restore", "Copying", () -> store.backup(spark).restoreFrom(from));
          upgrade(spark, store, progress);
          return cells;
        });
  }

  static <T> T holding(StoreLocation location, Progress progress, Work<T> work) throws IOException {
    try (Store store =
        progress.during(
            "store", "Opening the store", () -> Store.open(location, InstalledEngines.ALL))) {
      if (location instanceof StoreLocation.Folder folder) {
        LogFile.keepWarningsIn(folder.path().resolve("logs"));
      }
      try (SparkSession spark = progress.during("spark", "Starting Spark", SparkSessions::start)) {
        spark.sparkContext().addSparkListener(progress);
        FullDiskWatch watch = new FullDiskWatch(location, spark);
        try {
          upgrade(spark, store, progress);
          return work.run(spark, store);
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
    if (store.isOutdated()) {
      progress.during(
          "upgrade",
          "Upgrading the store",
          () -> {
            store.upgrade(spark);
            return StoreFormat.VERSION;
          });
    }
  }
}
