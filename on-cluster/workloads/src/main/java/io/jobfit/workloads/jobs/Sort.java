package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.SortRecords;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;

/** Sorts records by key, so that the output files are in order when read one after another. */
final class Sort {
  private static final int LETTERS = 26;

  private Sort() {}

  static void define(JobConf job, Folders folders) {
    FileInputFormat.addInputPath(job, folders.input(SortRecords.INPUT));
    job.setInputFormat(KeyValueTextInputFormat.class);
    job.setMapperClass(IdentityMapper.class);
    job.setPartitionerClass(RangePartitioner.class);
    job.setReducerClass(IdentityReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  /** Gives each reducer an equal range of two-letter prefixes. */
  static final class RangePartitioner extends MapReduceBase implements Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text value, int reducers) {
      byte[] letters = key.getBytes();
      int prefix = (letters[0] - 'a') * LETTERS + (letters[1] - 'a');
      return prefix * reducers / (LETTERS * LETTERS);
    }
  }
}
