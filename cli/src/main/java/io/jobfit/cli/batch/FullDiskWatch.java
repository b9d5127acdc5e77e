package io.jobfit.cli.batch;

import io.jobfit.store.StoreFaults;
import io.jobfit.store.StoreLocation;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.spark.sql.SparkSession;

/**
 * Ends the calling thread's work once an embedded store's disk is full. HBase would retry its
 * writes for many minutes.
 */
final class FullDiskWatch {
  private final Thread worker = Thread.currentThread();
  private final Timer timer = new Timer("watch the disk", true);
  private boolean stopped;

  FullDiskWatch(StoreLocation location, SparkSession spark) {
    if (location instanceof StoreLocation.Folder folder) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              if (StoreFaults.isFull(folder.path())) {
                abort(spark);
              }
            }
          },
          1000,
          1000);
    }
  }

  private synchronized void abort(SparkSession spark) {
    if (!stopped) {
      spark.sparkContext().cancelAllJobs();
      worker.interrupt();
    }
  }

  /** Leaves the thread fit to close the store. */
  synchronized void stop() {
    stopped = true;
    timer.cancel();
    Thread.interrupted();
  }
}
