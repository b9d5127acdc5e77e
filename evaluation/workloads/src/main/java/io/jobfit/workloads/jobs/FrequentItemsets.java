package io.jobfit.workloads.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.workloads.data.Baskets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Finds the items, pairs and triples that many baskets hold. Only frequent items can be part of a
 * frequent set, so a map-only job first takes the others out of the baskets.
 */
final class FrequentItemsets {
  static final String ITEMS = "items";
  static final String PRUNE = "prune";
  private static final String SUPPORT = "workload.itemsets.support";
  private static final String FREQUENT_ITEMS = "workload.itemsets.items";

  private FrequentItemsets() {}

  static void defineItems(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Baskets.INPUT));
    job.setMapperClass(ItemMapper.class);
    SumReducer.sumsFor(job);
    job.setReducerClass(SupportReducer.class);
  }

  static void definePrune(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Baskets.INPUT));
    job.getConfiguration().set(FREQUENT_ITEMS, folders.output(ITEMS).toString());
    job.setMapperClass(PruneMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
  }

  static void defineItemsets(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.output(PRUNE));
    job.setMapperClass(SubsetMapper.class);
    SumReducer.sumsFor(job);
    job.setReducerClass(SupportReducer.class);
  }

  static final class ItemMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final IntWritable one = new IntWritable(1);

    @Override
    protected void map(LongWritable offset, Text basket, Context context)
        throws IOException, InterruptedException {
      for (String item : basket.toString().split(" ", -1)) {
        context.write(new Text(item), one);
      }
    }
  }

  static final class SupportReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
    private int support;

    @Override
    protected void setup(Context context) {
      support = context.getConfiguration().getInt(SUPPORT, 3_000);
    }

    @Override
    protected void reduce(Text itemset, Iterable<IntWritable> counts, Context context)
        throws IOException, InterruptedException {
      int baskets = 0;
      for (IntWritable count : counts) {
        baskets += count.get();
      }
      if (baskets >= support) {
        context.write(itemset, new IntWritable(baskets));
      }
    }
  }

  static final class PruneMapper extends Mapper<LongWritable, Text, Text, NullWritable> {
    private final Set<String> frequent = new HashSet<>();

    @Override
    protected void setup(Context context) throws IOException {
      Configuration conf = context.getConfiguration();
      Path folder = new Path(conf.get(FREQUENT_ITEMS));
      FileSystem files = folder.getFileSystem(conf);
      CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
      for (FileStatus part : files.listStatus(folder, path -> path.getName().startsWith("part-"))) {
        CompressionCodec codec = codecs.getCodec(part.getPath());
        try (InputStream stored = files.open(part.getPath());
            InputStream text = codec == null ? stored : codec.createInputStream(stored);
            BufferedReader lines = new BufferedReader(new InputStreamReader(text, UTF_8))) {
          lines.lines().forEach(line -> frequent.add(line.substring(0, line.indexOf('\t'))));
        }
      }
    }

    @Override
    protected void map(LongWritable offset, Text basket, Context context)
        throws IOException, InterruptedException {
      Set<String> kept = new TreeSet<>();
      for (String item : basket.toString().split(" ", -1)) {
        if (frequent.contains(item)) {
          kept.add(item);
        }
      }
      if (kept.size() > 1) {
        context.write(new Text(String.join(" ", kept)), NullWritable.get());
      }
    }
  }

  static final class SubsetMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final IntWritable one = new IntWritable(1);
    private final Text itemset = new Text();

    @Override
    protected void map(LongWritable offset, Text basket, Context context)
        throws IOException, InterruptedException {
      String[] items = basket.toString().split(" ", -1);
      for (int i = 0; i < items.length; i++) {
        for (int j = i + 1; j < items.length; j++) {
          String pair = items[i] + ' ' + items[j];
          itemset.set(pair);
          context.write(itemset, one);
          for (int k = j + 1; k < items.length; k++) {
            itemset.set(pair + ' ' + items[k]);
            context.write(itemset, one);
          }
        }
      }
    }
  }
}
