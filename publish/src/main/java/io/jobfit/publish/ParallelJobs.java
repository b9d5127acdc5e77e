package io.jobfit.publish;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Runs Spark jobs side by side, so that the cores are busy while one is planned or ends in a few
 * tasks.
 */
final class ParallelJobs implements AutoCloseable {
  private final ExecutorService threads = Executors.newFixedThreadPool(4);

  private final List<Started<?>> pending = new ArrayList<>();

  interface Action {
    void run() throws IOException;
  }

  /** Work that has been started. */
  record Started<T>(Future<T> future) {
    /** Waits, and throws whatever the work threw. */
    T result() throws IOException {
      try {
        return future.get();
      } catch (ExecutionException e) {
        throw new IOException(e.getCause());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while publishing");
      }
    }
  }

  <T> Started<T> start(Callable<T> work) {
    return new Started<>(threads.submit(work));
  }

  /** Starts work that has no result. */
  void add(Action work) {
    pending.add(
        start(
            () -> {
              work.run();
              return true;
            }));
  }

  /** Waits for all work that was added. */
  void await() throws IOException {
    for (Started<?> work : pending) {
      work.result();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
