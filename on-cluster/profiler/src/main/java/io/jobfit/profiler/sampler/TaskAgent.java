package io.jobfit.profiler.sampler;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.contract.ProfilerSettings;
import io.jobfit.profiler.agent.Agent;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.util.Base64;
import java.util.Scanner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Puts the guard into a sample's tasks, which may write to the scratch folder and YARN's own. */
final class TaskAgent {
  /** Starts the agent's options in a task. */
  static final String PREFIX = "task:";

  /** In the scratch folder: what a task was about to do when the guard ended it. */
  private static final String REFUSAL = "refusal";

  private TaskAgent() {}

  /** The JVM's option. It passes a format and a shell, so the folder is in Base64. */
  static String option(Path scratch) {
    byte[] folder = scratch.toUri().toString().getBytes(UTF_8);
    return "-javaagent:"
        + ProfilerSettings.LINK
        + "/sampler.jar="
        + PREFIX
        + Base64.getUrlEncoder().withoutPadding().encodeToString(folder);
  }

  static void start(String options, Instrumentation instrumentation) throws IOException {
    URI scratch =
        URI.create(
            new String(Base64.getUrlDecoder().decode(options.substring(PREFIX.length())), UTF_8));
    OwnFiles own = new OwnFiles();
    own.addFolder(Target.of(scratch, scratch.getPath(), null));
    for (String folders : new String[] {System.getenv("LOCAL_DIRS"), System.getenv("LOG_DIRS")}) {
      for (String folder : folders.split(",", -1)) {
        own.addFolder(Target.of(new File(folder)));
      }
    }
    Guard guard = new Guard(own, false, doing -> refuse(scratch, doing));
    Agent.asOverhead(() -> guard.install(instrumentation, Agent::asOverhead));
  }

  private static void refuse(URI scratch, String doing) {
    Guard.suspend();
    System.err.println("jobfit: this task of a sample is ended, because it " + doing);
    try {
      Configuration conf = new Configuration();
      conf.addResource(new Path(MRJobConfig.JOB_CONF_FILE));
      // Renamed, so that the driver reads all of it or nothing.
      Path draft = new Path(new Path(scratch), REFUSAL + System.nanoTime());
      FileSystem files = draft.getFileSystem(conf);
      try (OutputStream out = files.create(draft)) {
        out.write(doing.getBytes(UTF_8));
      }
      files.rename(draft, new Path(draft.getParent(), REFUSAL));
    } catch (IOException e) {
      System.err.println("jobfit: the driver could not be told: " + e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  /** What a task was about to do when the guard ended it, or null if none was ended. */
  static @Nullable String refusal(Configuration conf, Path scratch) throws IOException {
    Path file = new Path(scratch, REFUSAL);
    FileSystem files = file.getFileSystem(conf);
    if (!files.exists(file)) {
      return null;
    }
    try (InputStream in = files.open(file)) {
      return new Scanner(in, UTF_8.name()).nextLine();
    }
  }
}
