package io.jobfit.spark.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.spark.events.BlockStream;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkRunCodec;
import io.jobfit.spark.testing.Logs;
import io.jobfit.spark.testing.MadeUpLog;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a generated log of a million tasks and 5 GB, which exists only as a stream. */
final class LargeLogBenchmark {
  private static final int STAGES = 200;
  private static final int TASKS_EACH = 5000;
  private static final int EXECUTORS = 500;

  private static final class Generated extends BlockStream {
    private final Random random = new Random(1);
    private final String accumulables =
        IntStream.range(0, 41)
            .mapToObj(
                id ->
                    "{\"ID\":%d,\"Name\":\"internal.metrics.m%d\",\"Update\":1234,\"Value\":123456,\"Internal\":true,\"Count Failed Values\":true}"
                        .formatted(id, id))
            .collect(Collectors.joining(","));
    private final MadeUpLog frame = MadeUpLog.started(Map.of());
    private int framed;
    private int tasks;
    private boolean submitted;
    long bytes;
    long taskMs;

    Generated() {
      IntStream.rangeClosed(3, EXECUTORS).forEach(id -> frame.executor("" + id));
    }

    @Override
    protected ByteBuffer nextBlock() {
      byte[] block;
      if (submitted) {
        block = task();
        submitted = tasks % TASKS_EACH != 0;
      } else if (tasks < STAGES * TASKS_EACH) {
        frame.submit("count at A.scala:" + tasks / TASKS_EACH, TASKS_EACH);
        block = frame.bytes(framed, frame.size());
        framed = frame.size();
        submitted = true;
      } else {
        return null;
      }
      bytes += block.length;
      return ByteBuffer.wrap(block);
    }

    private byte[] task() {
      long launch = MadeUpLog.START_MS + tasks * 20L;
      long ms = Math.round(10_000 * Math.exp(random.nextGaussian()));
      taskMs += ms;
      String line =
          "{\"Event\":\"SparkListenerTaskEnd\",\"Stage ID\":"
              + tasks / TASKS_EACH
              + ",\"Task End Reason\":{\"Reason\":\"Success\"},\"Task Info\":{\"Index\":"
              + tasks % TASKS_EACH
              + ",\"Launch Time\":"
              + launch
              + ",\"Executor ID\":\""
              + (1 + random.nextInt(EXECUTORS))
              + "\",\"Finish Time\":"
              + (launch + ms)
              + ",\"Accumulables\":["
              + accumulables
              + "]},\"Task Metrics\":{\"Executor Run Time\":"
              + ms * 9 / 10
              + ",\"Executor CPU Time\":"
              + random.nextLong(1 + ms * 900_000)
              + ",\"JVM GC Time\":"
              + random.nextInt(900)
              + ",\"Peak Execution Memory\":"
              + random.nextInt(1 << 30)
              + ",\"Shuffle Read Metrics\":{\"Remote Bytes Read\":"
              + random.nextInt(1 << 28)
              + ",\"Total Records Read\":"
              + random.nextInt(1 << 22)
              + "},\"Shuffle Write Metrics\":{\"Shuffle Bytes Written\":"
              + random.nextInt(1 << 28)
              + "},\"Input Metrics\":{\"Bytes Read\":"
              + random.nextInt(1 << 28)
              + ",\"Records Read\":"
              + random.nextInt(1 << 22)
              + "}}}\n";
      tasks++;
      return line.getBytes(UTF_8);
    }
  }

  private LargeLogBenchmark() {}

  public static void main(String[] args) {
    Generated log = new Generated();
    long start = System.nanoTime();
    SparkRun run = Logs.runs(Logs.read(List.of("log.inprogress"), path -> log).values()).get(0);
    double seconds = (System.nanoTime() - start) / 1e9;
    double sampledMs =
        run.dag().stages().stream()
            .flatMap(stage -> stage.tasks().stream())
            .mapToDouble(task -> (double) task.weight() * task.metrics().durationMs())
            .sum();
    System.out.printf(
        "%.2f GB and %d tasks, generated and read in %.1f s in a heap of %d MB, and stored in %d"
            + " bytes%n",
        log.bytes / 1e9,
        run.tasks(),
        seconds,
        Runtime.getRuntime().maxMemory() >> 20,
        SparkRunCodec.RUN.encode(run).length);
    System.out.printf(
        "Task time: the totals are off by %d ms, and the sample by %.2f%%%n",
        run.dag().succeeded().durationMs() - log.taskMs, 100 * (sampledMs / log.taskMs - 1));
  }
}
