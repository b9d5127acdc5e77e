package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;

/** Weighs each word of each document: its share of the document, times the log of its rarity. */
final class TfIdf {
  static final String TERM_COUNTS = "term-counts";
  static final String DOCUMENT_LENGTHS = "document-lengths";

  /** Starts the keys that tell each reducer the number of documents. It sorts before any word. */
  private static final char CENSUS = '#';

  private TfIdf() {}

  static void defineTermCounts(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(TermMapper.class);
    SumReducer.sumsFor(job);
  }

  static void defineDocumentLengths(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.output(TERM_COUNTS));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(ByDocumentMapper.class);
    job.setReducerClass(LengthReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static void defineWeights(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.output(DOCUMENT_LENGTHS));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(ByTermMapper.class);
    job.setMapOutputValueClass(Text.class);
    job.setPartitionerClass(CensusPartitioner.class);
    job.setReducerClass(WeightReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(DoubleWritable.class);
  }

  static final class TermMapper extends Mapper<Text, Text, Text, IntWritable> {
    private final IntWritable one = new IntWritable(1);
    private final Text term = new Text();

    @Override
    protected void map(Text document, Text text, Context context)
        throws IOException, InterruptedException {
      String suffix = "@" + document;
      for (String word : text.toString().split(" ", -1)) {
        term.set(word + suffix);
        context.write(term, one);
      }
    }
  }

  static final class ByDocumentMapper extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void map(Text term, Text count, Context context)
        throws IOException, InterruptedException {
      String[] wordAndDocument = term.toString().split("@", 2);
      context.write(new Text(wordAndDocument[1]), new Text(wordAndDocument[0] + ' ' + count));
    }
  }

  /**
   * Writes {@code word TAB document count length}, and each document once more under the census.
   */
  static final class LengthReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text document, Iterable<Text> terms, Context context)
        throws IOException, InterruptedException {
      List<String[]> counts = new ArrayList<>();
      long length = 0;
      for (Text term : terms) {
        String[] wordAndCount = term.toString().split(" ", 2);
        counts.add(wordAndCount);
        length += Long.parseLong(wordAndCount[1]);
      }
      for (String[] count : counts) {
        context.write(new Text(count[0]), new Text(document + " " + count[1] + ' ' + length));
      }
      context.write(new Text(String.valueOf(CENSUS)), document);
    }
  }

  static final class ByTermMapper extends Mapper<Text, Text, Text, Text> {
    private long documents;

    @Override
    protected void map(Text word, Text occurrence, Context context)
        throws IOException, InterruptedException {
      if (word.charAt(0) == CENSUS) {
        documents++;
      } else {
        context.write(word, occurrence);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (int reducer = 0; reducer < context.getNumReduceTasks(); reducer++) {
        context.write(
            new Text(CENSUS + Integer.toString(reducer)), new Text(Long.toString(documents)));
      }
    }
  }

  static final class CensusPartitioner extends Partitioner<Text, Text> {
    @Override
    public int getPartition(Text word, Text value, int reducers) {
      return word.charAt(0) == CENSUS
          ? Integer.parseInt(word.toString().substring(1))
          : Math.floorMod(word.hashCode(), reducers);
    }
  }

  static final class WeightReducer extends Reducer<Text, Text, Text, DoubleWritable> {
    private long documents;

    @Override
    protected void reduce(Text word, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      if (word.charAt(0) == CENSUS) {
        for (Text count : values) {
          documents += Long.parseLong(count.toString());
        }
        return;
      }
      List<String[]> occurrences = new ArrayList<>();
      for (Text occurrence : values) {
        occurrences.add(occurrence.toString().split(" ", 3));
      }
      double rarity = Math.log((double) documents / occurrences.size());
      for (String[] occurrence : occurrences) {
        double share = (double) Long.parseLong(occurrence[1]) / Long.parseLong(occurrence[2]);
        context.write(new Text(word + "@" + occurrence[0]), new DoubleWritable(share * rarity));
      }
    }
  }
}
