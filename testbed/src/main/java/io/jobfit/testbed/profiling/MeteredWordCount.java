package io.jobfit.testbed.profiling;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/**
 * Hadoop's word count, whose JVMs write down all the CPU time that they used as they exit. Hadoop's
 * own counter leaves out the JVM's start, and with it the profiler's. Word count does little for
 * each record, so the probes weigh more than in most jobs.
 */
@SuppressWarnings("SameNameButDifferent") // Hadoop has two classes called Context.
final class MeteredWordCount {
  private static final String METER_FOLDER = "jobfit.meter.folder";
  private static final org.apache.hadoop.fs.Path INPUT = new org.apache.hadoop.fs.Path("/words");
  private static final int WORDS = 2_000_000;
  private static final int WORDS_PER_LINE = 10;
  private static final int VOCABULARY = 100_000;

  private MeteredWordCount() {}

  /** Writes words whose frequencies follow Zipf's law. */
  static void writeInput(FileSystem hdfs) throws IOException {
    Random random = new Random(1);
    try (Writer out = new BufferedWriter(new OutputStreamWriter(hdfs.create(INPUT), UTF_8))) {
      for (int word = 1; word <= WORDS; word++) {
        int rank = (int) Math.pow(VOCABULARY, random.nextDouble());
        out.write(Integer.toUnsignedString(rank * 0x9E3779B1, Character.MAX_RADIX));
        out.write(word % WORDS_PER_LINE == 0 ? '\n' : ' ');
      }
    }
  }

  /** One map and one reducer, each of which leaves a file of milliseconds in {@code meters}. */
  static Job job(Configuration conf, Path meters) throws IOException {
    conf.set(METER_FOLDER, meters.toString());
    Job job = Job.getInstance(conf, "word count");
    job.setMapperClass(Words.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(Sums.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, INPUT);
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path("/" + meters.getFileName()));
    return job;
  }

  private static void meter(TaskAttemptContext task) {
    Path file =
        Path.of(task.getConfiguration().get(METER_FOLDER), task.getTaskAttemptID().toString());
    Runnable write =
        () -> {
          try {
            long millis =
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
            Files.writeString(file, Long.toString(millis));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(write));
  }

  static final class Words extends TokenCounterMapper {
    @Override
    protected void setup(Context context) {
      meter(context);
    }
  }

  static final class Sums extends IntSumReducer<Text> {
    @Override
    protected void setup(Context context) {
      meter(context);
    }
  }
}
