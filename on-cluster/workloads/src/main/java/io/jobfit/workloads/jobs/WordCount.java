package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;

/** Counts each word. */
final class WordCount {
  private WordCount() {}

  static void define(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(WordMapper.class);
    SumReducer.sumsFor(job);
  }

  static final class WordMapper extends Mapper<Text, Text, Text, IntWritable> {
    private final IntWritable one = new IntWritable(1);
    private final Text word = new Text();

    @Override
    protected void map(Text document, Text text, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(text.toString());
      while (words.hasMoreTokens()) {
        word.set(words.nextToken());
        context.write(word, one);
      }
    }
  }
}
