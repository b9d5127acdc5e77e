package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Sales;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Joins line items to their orders in the reducers, with a mapper for each table. */
final class Join {
  private static final char ORDER = 'O';
  private static final char ITEM = 'L';

  private Join() {}

  static void define(Job job, Folders folders) {
    MultipleInputs.addInputPath(
        job, folders.input(Sales.ORDERS), TextInputFormat.class, OrderMapper.class);
    MultipleInputs.addInputPath(
        job, folders.input(Sales.LINE_ITEMS), TextInputFormat.class, LineItemMapper.class);
    job.setReducerClass(JoinReducer.class);
    job.setOutputKeyClass(LongWritable.class);
    job.setOutputValueClass(Text.class);
  }

  /** Keeps an order's customer and date. */
  static final class OrderMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split("\\|", -1);
      context.write(
          new LongWritable(Long.parseLong(fields[0])),
          new Text(ORDER + fields[1] + '|' + fields[2]));
    }
  }

  /** Keeps the whole of a line item. */
  static final class LineItemMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] orderAndRest = line.toString().split("\\|", 2);
      context.write(
          new LongWritable(Long.parseLong(orderAndRest[0])), new Text(ITEM + orderAndRest[1]));
    }
  }

  static final class JoinReducer extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      List<String> orders = new ArrayList<>();
      List<String> items = new ArrayList<>();
      for (Text row : rows) {
        String tagged = row.toString();
        (tagged.charAt(0) == ORDER ? orders : items).add(tagged.substring(1));
      }
      for (String order : orders) {
        for (String item : items) {
          context.write(key, new Text(order + '|' + item));
        }
      }
    }
  }
}
