package io.jobfit.profiler.sampler;

import io.jobfit.contract.Stamps;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;

/** Tells the user, and the command that started the driver, what became of the sample. */
final class Report {
  private final Configuration conf;

  Report(Configuration conf) {
    this.conf = conf;
  }

  void refused(String message) throws IOException {}

  void submitted(ClientProtocol yarn, JobID id, Path output) {
    System.err.printf(
        "jobfit: %s samples 1 of %s splits, and writes to %s%n",
        id, conf.get(Stamps.SAMPLE_SPLITS), output);
  }
}
