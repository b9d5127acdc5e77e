package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Lists the documents that hold each word, in order, as {@code document:count}. */
final class InvertedIndex {
  private InvertedIndex() {}

  static void define(JobConf job, Folders folders) {
    FileInputFormat.addInputPath(job, folders.input(Documents.INPUT));
    job.setInputFormat(KeyValueTextInputFormat.class);
    job.setMapperClass(PostingMapper.class);
    job.setMapOutputValueClass(Posting.class);
    job.setReducerClass(PostingListReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static final class Posting implements Writable {
    private long document;
    private int count;

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVLong(out, document);
      WritableUtils.writeVInt(out, count);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      document = WritableUtils.readVLong(in);
      count = WritableUtils.readVInt(in);
    }
  }

  static final class PostingMapper extends MapReduceBase
      implements Mapper<Text, Text, Text, Posting> {
    private final Text word = new Text();
    private final Posting posting = new Posting();

    @Override
    public void map(Text document, Text text, OutputCollector<Text, Posting> out, Reporter reporter)
        throws IOException {
      Map<String, Integer> counts = new HashMap<>();
      for (String token : text.toString().split(" ", -1)) {
        counts.merge(token, 1, Integer::sum);
      }
      posting.document = Long.parseLong(document.toString());
      for (Map.Entry<String, Integer> count : counts.entrySet()) {
        word.set(count.getKey());
        posting.count = count.getValue();
        out.collect(word, posting);
      }
    }
  }

  static final class PostingListReducer extends MapReduceBase
      implements Reducer<Text, Posting, Text, Text> {
    @Override
    public void reduce(
        Text word, Iterator<Posting> postings, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      Map<Long, Integer> sorted = new TreeMap<>();
      while (postings.hasNext()) {
        Posting posting = postings.next();
        sorted.put(posting.document, posting.count);
      }
      StringJoiner list = new StringJoiner(" ");
      sorted.forEach((document, count) -> list.add(document + ":" + count));
      out.collect(word, new Text(list.toString()));
    }
  }
}
