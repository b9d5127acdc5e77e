package io.jobfit.profiler.sampler;

import io.jobfit.contract.SampleReport;
import io.jobfit.contract.SamplerSettings;
import io.jobfit.contract.Stamps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.jspecify.annotations.Nullable;

/**
 * Tells what became of the sample. Under {@code jobfit sample} it then ends the driver, whose next
 * steps, such as moving a new output over the old one, are meant for the real job.
 */
@SuppressWarnings("SystemExitOutsideMain")
final class Report {
  private static final long POLL_MILLIS = 500;

  private final Configuration conf;
  private final @Nullable String folder;

  Report(Configuration conf) {
    this.conf = conf;
    this.folder = conf.get(SamplerSettings.REPORT);
  }

  IOException refusal(String reason) throws IOException {
    String message = "This job cannot be sampled, because " + reason + ". It was not submitted.";
    if (folder != null) {
      write(SampleReport.FAILURE, message);
      System.exit(1);
    }
    return new IOException(message);
  }

  void submitted(ClientProtocol yarn, JobID id, Path output) {
    System.err.printf(
        "jobfit: %s samples 1 of %s splits, and writes to %s%n",
        id, conf.get(Stamps.SAMPLE_SPLITS), output);
    if (folder == null) {
      return;
    }
    boolean succeeded = false;
    try {
      succeeded = follow(yarn, id, folder);
    } catch (IOException | InterruptedException | RuntimeException e) {
      System.err.println("jobfit: lost sight of " + id + ": " + e);
    }
    System.exit(succeeded ? 0 : 1);
  }

  private boolean follow(ClientProtocol yarn, JobID id, String local)
      throws IOException, InterruptedException {
    JobStatus status = yarn.getJobStatus(id);
    while (!status.isJobComplete()) {
      Thread.sleep(POLL_MILLIS);
      status = yarn.getJobStatus(id);
    }
    if (status.getState() != JobStatus.State.SUCCEEDED) {
      write(
          SampleReport.FAILURE,
          "The sample " + id + " ended as " + status.getState() + ": " + status.getFailureInfo());
      return false;
    }
    write(SampleReport.JOB, id.toString());
    JobHistory history = new JobHistory(conf, id);
    write(SampleReport.DONE_FOLDER, history.doneFolder());
    history.copyTo(Paths.get(local, SampleReport.HISTORY));
    return true;
  }

  private void write(String name, String text) throws IOException {
    Files.write(Paths.get(folder, name), text.getBytes(StandardCharsets.UTF_8));
  }
}
