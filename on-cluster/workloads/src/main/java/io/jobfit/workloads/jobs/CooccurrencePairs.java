package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;

/** Counts how often one word follows another within a window, with a record for each pair. */
final class CooccurrencePairs {
  private static final String WINDOW = "workload.cooccurrence.window";

  private CooccurrencePairs() {}

  /** How many words after a word count as its neighbours. */
  static int window(Configuration conf) {
    int window = conf.getInt(WINDOW, 2);
    if (window < 1) {
      throw new IllegalArgumentException(WINDOW + " must be at least 1, but is " + window + ".");
    }
    return window;
  }

  static void define(Job job, Folders folders) throws IOException {
    pinWindow(job);
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(PairMapper.class);
    SumReducer.sumsFor(job);
  }

  /** Refuses a bad window before submission, and leaves a good one in the job's saved conf. */
  static void pinWindow(Job job) {
    job.getConfiguration().setInt(WINDOW, window(job.getConfiguration()));
  }

  static final class PairMapper extends Mapper<Text, Text, Text, IntWritable> {
    private final IntWritable one = new IntWritable(1);
    private final Text pair = new Text();
    private int window;

    @Override
    protected void setup(Context context) {
      window = window(context.getConfiguration());
    }

    @Override
    protected void map(Text document, Text text, Context context)
        throws IOException, InterruptedException {
      String[] words = text.toString().split(" ", -1);
      for (int i = 0; i < words.length; i++) {
        for (int j = i + 1; j - i <= window && j < words.length; j++) {
          pair.set(words[i] + ' ' + words[j]);
          context.write(pair, one);
        }
      }
    }
  }
}
