package io.jobfit.testbed.profiling;

import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * A job whose costs per record are known: {@code PlantedJob IN OUT [KEY=VALUE]...}. Its driver is
 * as hard on the sampler as one can be. It takes no generic options, names YARN in its code,
 * deletes its old output, leaves a marker, and ends by replacing the folder {@code /published}.
 */
@SuppressWarnings("SameNameButDifferent") // Hadoop has two classes called Context.
public final class PlantedJob {
  static final long MAP_NANOS = 40_000;
  static final long REDUCE_NANOS = 50_000;

  /** With the shuffle's six and the two of the file formats, Hadoop's limit of 120. */
  static final int OWN_COUNTERS = 112;

  private PlantedJob() {}

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.set("mapreduce.framework.name", "yarn");
    for (int i = 2; i < args.length; i++) {
      String[] setting = args[i].split("=", 2);
      conf.set(setting[0], setting[1]);
    }
    try (FileSystem files = FileSystem.get(conf)) {
      files.delete(new Path(args[1]), true);
      files.create(new Path("/started/" + UUID.randomUUID())).close();
    }
    FileContext.getFileContext(conf).delete(new Path(args[1]), true);
    Job job = Job.getInstance(conf, "planted");
    job.setMapperClass(SlowMapper.class);
    job.setReducerClass(SlowReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    if (args[1].equals("nowhere")) {
      job.setOutputFormatClass(NullOutputFormat.class);
    }
    boolean succeeded = job.waitForCompletion(true);
    Path published = new Path("/published");
    published.getFileSystem(conf).delete(published, true);
    System.exit(succeeded ? 0 : 1);
  }

  /** Spins for a set time per call. What a busy machine adds to one call is taken off the next. */
  private static final class Cost {
    private long owed;

    void pay(long nanos) {
      owed += nanos;
      long start = System.nanoTime();
      long spent;
      do {
        spent = System.nanoTime() - start;
      } while (spent < owed);
      owed -= spent;
    }
  }

  public static final class SlowMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Cost cost = new Cost();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      cost.pay(MAP_NANOS);
      context.write(line, offset);
    }
  }

  public static final class SlowReducer extends Reducer<Text, LongWritable, Text, LongWritable> {
    private final Cost cost = new Cost();

    @Override
    protected void setup(Context context) {
      for (int i = 0; i < OWN_COUNTERS; i++) {
        context.getCounter("planted", "counter " + i).increment(1);
      }
    }

    @Override
    protected void reduce(Text line, Iterable<LongWritable> offsets, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (LongWritable offset : offsets) {
        cost.pay(REDUCE_NANOS);
        sum += offset.get();
      }
      context.write(line, new LongWritable(sum));
    }
  }
}
