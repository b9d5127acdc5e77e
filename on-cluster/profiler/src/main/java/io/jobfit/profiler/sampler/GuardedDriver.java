package io.jobfit.profiler.sampler;

import io.jobfit.contract.SampleReport;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * The driver under {@code jobfit sample}. This tells the command what became of the sample, cleans
 * up, and ends the JVM: the driver's next steps and shutdown hooks are meant for the real job.
 */
final class GuardedDriver {
  private static final long POLL_MILLIS = 500;

  private interface Cleanup {
    void run() throws IOException, InterruptedException;
  }

  private final File folder;
  private final OwnFiles own = new OwnFiles();
  private final Deque<Cleanup> cleanups = new ConcurrentLinkedDeque<>();

  /** The folder is that of the {@link SampleReport}. */
  GuardedDriver(File folder) {
    this.folder = folder;
  }

  void guard(Instrumentation instrumentation) throws IOException {
    // For a driver that fails or is interrupted. It runs before Hadoop closes its file systems.
    ShutdownHookManager.get().addShutdownHook(this::cleanUp, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    own.addFolder(Target.of(folder));
    new Guard(own, true, doing -> refuse("its driver " + doing))
        .install(instrumentation, Runnable::run);
  }

  /** Whether an earlier JVM of the same command has had the last word. */
  boolean hasReported() {
    return new File(folder, SampleReport.JOB).exists()
        || new File(folder, SampleReport.FAILURE).exists();
  }

  void deleteInTheEnd(FileSystem files, Path scratch) throws IOException {
    Target target = Target.of(files, scratch);
    cleanups.push(target::deleteAll);
  }

  /** Does not return. */
  void refuse(String reason) {
    end(SampleReport.FAILURE, SampleClient.refusal(reason));
  }

  /** Waits for the sample, and does not return. */
  void follow(ClientProtocol yarn, Configuration conf, JobID id, Path scratch) {
    Cleanup kill = () -> yarn.killJob(id);
    cleanups.push(kill);
    try {
      JobStatus status;
      do {
        Thread.sleep(POLL_MILLIS);
        status = yarn.getJobStatus(id);
        String doing = TaskAgent.refusal(conf, scratch);
        if (doing != null) {
          end(
              SampleReport.FAILURE,
              "The sample " + id + " was stopped in time, because a task " + doing + ".");
        }
      } while (!status.isJobComplete());
      cleanups.remove(kill);
      if (status.getState() != JobStatus.State.SUCCEEDED) {
        end(
            SampleReport.FAILURE,
            "The sample " + id + " ended as " + status.getState() + ": " + status.getFailureInfo());
      }
      JobHistory history = new JobHistory(conf, id);
      write(SampleReport.DONE_FOLDER, history.doneFolder());
      history.copyTo(new File(folder, SampleReport.HISTORY).toPath());
      end(SampleReport.JOB, id.toString());
    } catch (IOException | InterruptedException | RuntimeException e) {
      end(SampleReport.FAILURE, "Lost sight of the sample " + id + ": " + e);
    }
  }

  /** Leaves a file of the report, and does not return. */
  void end(String name, String text) {
    try {
      write(name, text);
    } catch (IOException e) {
      System.err.println("jobfit: " + text + " " + e);
    } finally {
      try {
        cleanUp();
      } finally {
        Runtime.getRuntime().halt(name.equals(SampleReport.JOB) ? 0 : 1);
      }
    }
  }

  private synchronized void cleanUp() {
    Guard.suspend();
    try {
      for (Cleanup cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) {
        try {
          cleanup.run();
        } catch (IOException | InterruptedException | RuntimeException e) {
          System.err.println("jobfit: could not clean up after the sample: " + e);
        }
      }
      own.deleteWhatWasMade();
    } finally {
      // Hadoop's other shutdown hooks, such as that of deleteOnExit, run next on this thread.
      Guard.resume();
    }
  }

  private void write(String name, String text) throws IOException {
    Files.write(new File(folder, name).toPath(), text.getBytes(StandardCharsets.UTF_8));
  }
}
