package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;

/** The same counts as {@link CooccurrencePairs}, with one record for all of a word's neighbours. */
final class CooccurrenceStripes {
  private CooccurrenceStripes() {}

  static void define(Job job, Folders folders) throws IOException {
    CooccurrencePairs.pinWindow(job);
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(StripeMapper.class);
    job.setCombinerClass(StripeReducer.class);
    job.setReducerClass(StripeReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Stripe.class);
  }

  static final class Stripe implements Writable {
    private final Map<String, Integer> counts = new TreeMap<>();

    void add(String word, int count) {
      counts.merge(word, count, Integer::sum);
    }

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVInt(out, counts.size());
      for (Map.Entry<String, Integer> count : counts.entrySet()) {
        out.writeUTF(count.getKey());
        WritableUtils.writeVInt(out, count.getValue());
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      counts.clear();
      for (int left = WritableUtils.readVInt(in); left > 0; left--) {
        counts.put(in.readUTF(), WritableUtils.readVInt(in));
      }
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(" ");
      counts.forEach((word, count) -> text.add(word + ':' + count));
      return text.toString();
    }
  }

  static final class StripeMapper extends Mapper<Text, Text, Text, Stripe> {
    private final Text word = new Text();
    private int window;

    @Override
    protected void setup(Context context) {
      window = CooccurrencePairs.window(context.getConfiguration());
    }

    @Override
    protected void map(Text document, Text text, Context context)
        throws IOException, InterruptedException {
      String[] words = text.toString().split(" ", -1);
      for (int i = 0; i < words.length - 1; i++) {
        Stripe stripe = new Stripe();
        for (int j = i + 1; j - i <= window && j < words.length; j++) {
          stripe.add(words[j], 1);
        }
        word.set(words[i]);
        context.write(word, stripe);
      }
    }
  }

  static final class StripeReducer extends Reducer<Text, Stripe, Text, Stripe> {
    @Override
    protected void reduce(Text word, Iterable<Stripe> stripes, Context context)
        throws IOException, InterruptedException {
      Stripe sum = new Stripe();
      for (Stripe stripe : stripes) {
        stripe.counts.forEach(sum::add);
      }
      context.write(word, sum);
    }
  }
}
