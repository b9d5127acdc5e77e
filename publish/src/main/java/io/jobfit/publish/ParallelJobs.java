package io.jobfit.publish;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * Runs Spark jobs side by side. Each table ends in a single task, which would leave other cores
 * idle.
 */
final class ParallelJobs implements AutoCloseable {
  private final ExecutorService threads = Executors.newFixedThreadPool(4);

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

  /** Does the work on each item, and waits for them all. */
  <T> void forEach(List<T> items, Consumer<T> work) throws IOException {
    for (Future<T> future :
        items.stream().map(item -> threads.submit(() -> work.accept(item), item)).toList()) {
      new Started<>(future).result();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
