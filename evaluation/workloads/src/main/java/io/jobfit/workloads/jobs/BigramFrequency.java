package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.LongSumReducer;

/**
 * For each two words, the share of the first one's followers that the second makes up. The first
 * word's total travels as {@code word *}, which sorts before its bigrams and to the same reducer.
 */
final class BigramFrequency {
  private static final String TOTAL = " *";

  private BigramFrequency() {}

  static void define(JobConf job, Folders folders) {
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.setInputFormat(KeyValueTextInputFormat.class);
    job.setMapperClass(BigramMapper.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setPartitionerClass(FirstWordPartitioner.class);
    job.setReducerClass(ShareReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(DoubleWritable.class);
  }

  static final class BigramMapper extends MapReduceBase
      implements Mapper<Text, Text, Text, LongWritable> {
    private final LongWritable one = new LongWritable(1);
    private final Text bigram = new Text();

    @Override
    public void map(
        Text document, Text text, OutputCollector<Text, LongWritable> out, Reporter reporter)
        throws IOException {
      String[] words = text.toString().split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        bigram.set(words[i - 1] + ' ' + words[i]);
        out.collect(bigram, one);
        bigram.set(words[i - 1] + TOTAL);
        out.collect(bigram, one);
      }
    }
  }

  static final class FirstWordPartitioner extends MapReduceBase
      implements Partitioner<Text, LongWritable> {
    @Override
    public int getPartition(Text bigram, LongWritable count, int reducers) {
      String words = bigram.toString();
      return Math.floorMod(words.substring(0, words.indexOf(' ')).hashCode(), reducers);
    }
  }

  static final class ShareReducer extends MapReduceBase
      implements Reducer<Text, LongWritable, Text, DoubleWritable> {
    private double total;

    @Override
    public void reduce(
        Text bigram,
        Iterator<LongWritable> counts,
        OutputCollector<Text, DoubleWritable> out,
        Reporter reporter)
        throws IOException {
      long sum = 0;
      while (counts.hasNext()) {
        sum += counts.next().get();
      }
      if (bigram.toString().endsWith(TOTAL)) {
        total = (double) sum;
      } else {
        out.collect(bigram, new DoubleWritable(sum / total));
      }
    }
  }
}
