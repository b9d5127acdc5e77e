package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Baskets;
import io.jobfit.workloads.data.Documents;
import io.jobfit.workloads.data.Sales;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.examples.AggregateWordCount;
import org.apache.hadoop.examples.AggregateWordHistogram;
import org.apache.hadoop.examples.SecondarySort;
import org.apache.hadoop.examples.WordMean;
import org.apache.hadoop.examples.WordMedian;
import org.apache.hadoop.examples.WordStandardDeviation;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.aggregate.ValueAggregatorCombiner;
import org.apache.hadoop.mapreduce.lib.aggregate.ValueAggregatorJobBase;
import org.apache.hadoop.mapreduce.lib.aggregate.ValueAggregatorMapper;
import org.apache.hadoop.mapreduce.lib.aggregate.ValueAggregatorReducer;
import org.apache.hadoop.mapreduce.lib.fieldsel.FieldSelectionHelper;
import org.apache.hadoop.mapreduce.lib.fieldsel.FieldSelectionMapper;
import org.apache.hadoop.mapreduce.lib.fieldsel.FieldSelectionReducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/**
 * Jobs whose mappers and reducers come with Hadoop. The matchers were designed without them, so
 * they show how a matcher does on other people's code.
 */
final class HadoopExamples {
  static final String PREFIX = "hadoop-";
  private static final String SEARCH = "search";

  private HadoopExamples() {}

  static List<Workload> all() {
    return Arrays.asList(
        combined(
            "word-count",
            org.apache.hadoop.examples.WordCount.TokenizerMapper.class,
            org.apache.hadoop.examples.WordCount.IntSumReducer.class,
            Text.class,
            IntWritable.class),
        combined(
            "word-mean",
            WordMean.WordMeanMapper.class,
            WordMean.WordMeanReducer.class,
            Text.class,
            LongWritable.class),
        combined(
            "word-median",
            WordMedian.WordMedianMapper.class,
            WordMedian.WordMedianReducer.class,
            IntWritable.class,
            IntWritable.class),
        combined(
            "word-deviation",
            WordStandardDeviation.WordStandardDeviationMapper.class,
            WordStandardDeviation.WordStandardDeviationReducer.class,
            Text.class,
            LongWritable.class),
        aggregate("aggregate-count", AggregateWordCount.WordCountPlugInClass.class),
        aggregate("aggregate-histogram", AggregateWordHistogram.AggregateWordHistogramPlugin.class),
        new Workload(
            PREFIX + "grep",
            Workloads.text(12_000),
            JavaStage.newApi(SEARCH, HadoopExamples::search),
            JavaStage.newApi("rank", HadoopExamples::rank)),
        new Workload(
            PREFIX + "secondary-sort",
            Baskets::generate,
            JavaStage.newApi("job", HadoopExamples::secondarySort)),
        new Workload(
            PREFIX + "field-selection",
            Sales::generate,
            JavaStage.newApi("job", HadoopExamples::selectFields)));
  }

  private static Workload combined(
      String name,
      Class<? extends Mapper<?, ?, ?, ?>> mapper,
      Class<? extends Reducer<?, ?, ?, ?>> reducer,
      Class<?> key,
      Class<?> value) {
    return onText(
        name,
        (job, folders) -> {
          job.setMapperClass(mapper);
          job.setCombinerClass(reducer);
          job.setReducerClass(reducer);
          job.setOutputKeyClass(key);
          job.setOutputValueClass(value);
        });
  }

  private static Workload aggregate(String name, Class<?> plugIn) {
    return onText(
        name,
        (job, folders) -> {
          job.getConfiguration().setInt(ValueAggregatorJobBase.DESCRIPTOR_NUM, 1);
          job.getConfiguration()
              .set(ValueAggregatorJobBase.DESCRIPTOR + ".0", "UserDefined," + plugIn.getName());
          job.setMapperClass(ValueAggregatorMapper.class);
          job.setCombinerClass(ValueAggregatorCombiner.class);
          job.setReducerClass(ValueAggregatorReducer.class);
          job.setOutputKeyClass(Text.class);
          job.setOutputValueClass(Text.class);
        });
  }

  private static Workload onText(String name, JavaStage.NewApi classes) {
    return new Workload(
        PREFIX + name,
        Workloads.text(7_000),
        JavaStage.newApi(
            "job",
            (job, folders) -> {
              FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
              classes.define(job, folders);
            }));
  }

  private static void search(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.getConfiguration().set(RegexMapper.PATTERN, "[a-m][a-z]{4,}");
    job.setMapperClass(RegexMapper.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  private static void rank(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.output(SEARCH));
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setMapperClass(InverseMapper.class);
    job.setSortComparatorClass(LongWritable.DecreasingComparator.class);
  }

  private static void secondarySort(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Baskets.INPUT));
    job.setMapperClass(SecondarySort.MapClass.class);
    job.setReducerClass(SecondarySort.Reduce.class);
    job.setPartitionerClass(SecondarySort.FirstPartitioner.class);
    job.setGroupingComparatorClass(SecondarySort.FirstGroupingComparator.class);
    job.setMapOutputKeyClass(SecondarySort.IntPair.class);
    job.setMapOutputValueClass(IntWritable.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
  }

  private static void selectFields(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Sales.LINE_ITEMS));
    job.getConfiguration().set(FieldSelectionHelper.DATA_FIELD_SEPARATOR, "|");
    job.getConfiguration().set(FieldSelectionHelper.MAP_OUTPUT_KEY_VALUE_SPEC, "1:0,2,3");
    job.getConfiguration().set(FieldSelectionHelper.REDUCE_OUTPUT_KEY_VALUE_SPEC, "0:1-");

    job.setMapperClass(FieldSelectionMapper.class);
    job.setReducerClass(FieldSelectionReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }
}
