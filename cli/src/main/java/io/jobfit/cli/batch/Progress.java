package io.jobfit.cli.batch;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * Shows on standard error what is running and how far Spark has come. A terminal gets one line that
 * changes; a log gets a line when a step starts, when it ends, and every ten seconds between.
 */
public final class Progress extends SparkListener {
  private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal = Boolean.getBoolean("jobfit.terminal");
  private final Map<String, Double> stepSeconds = new LinkedHashMap<>();
  private String activity = "";
  private long startNanos;
  private long shownNanos;
  private int stages;
  private int tasks;
  private int tasksDone;

  /** What is shown as running. */
  public interface Work<T> {
    T run() throws IOException;
  }

  public Progress(PrintWriter err) {
    this.err = err;
  }

  /** How long each step has taken, in their order. */
  public Map<String, Double> stepSeconds() {
    return Collections.unmodifiableMap(stepSeconds);
  }

  /** Remembers how long the step took, too. */
  <T> T during(String step, String name, Work<T> work) throws IOException {
    try {
      return during(name, work);
    } finally {
      stepSeconds.put(step, Math.rint(seconds() * 10) / 10);
    }
  }

  public <T> T during(String name, Work<T> work) throws IOException {
    begin(name);
    String outcome = "failed after";
    try {
      T result = work.run();
      outcome = "done in";
      return result;
    } finally {
      end(outcome);
    }
  }

  private synchronized void begin(String name) {
    activity = name;
    startNanos = System.nanoTime();
    stages = 0;
    show(name + " ...");
  }

  private synchronized void end(String outcome) {
    show(String.format(Locale.ROOT, "%s: %s %.1f s", activity, outcome, seconds()));
    if (terminal) {
      err.println();
    }
    activity = "";
  }

  @Override
  public synchronized void onStageSubmitted(SparkListenerStageSubmitted stage) {
    stages++;
    tasks = stage.stageInfo().numTasks();
    tasksDone = 0;
    update();
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd task) {
    tasksDone = Math.min(tasks, tasksDone + 1);
    update();
  }

  /** Executors report every ten seconds, so a long task shows that time passes. */
  @Override
  public synchronized void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate metrics) {
    update();
  }

  private void update() {
    if (!activity.isEmpty() && (terminal || System.nanoTime() - shownNanos > LOG_EVERY_NANOS)) {
      show(
          String.format(
              Locale.ROOT,
              "%s: stage %d, %d of %d tasks, %.0f s",
              activity,
              stages,
              tasksDone,
              tasks,
              seconds()));
    }
  }

  private double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  private void show(String line) {
    shownNanos = System.nanoTime();
    err.print(terminal ? CLEAR_LINE + line : line + System.lineSeparator());
    err.flush();
  }
}
