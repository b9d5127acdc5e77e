package io.jobfit.cli.profiling;

import io.jobfit.cli.InstallDir;
import io.jobfit.contract.SampleReport;
import io.jobfit.contract.SamplerSettings;
import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** A job's driver, run with the sampler in its JVM, and the folder in which the sampler reports. */
final class SampledDriver implements AutoCloseable {
  private static final String JAR = "sampler.jar";

  private final Path folder = Files.createTempDirectory("jobfit-sample-");
  private final Map<String, String> settings;

  SampledDriver(Map<String, String> settings) throws IOException {
    this.settings = settings;
  }

  /**
   * Has the command's launcher print Hadoop's version, and refuses if the sampler does not reach
   * that JVM. A launcher that goes on through ssh, sudo or a container would run the real job.
   */
  static void tryLauncher(List<String> command, PrintWriter log)
      throws IOException, InterruptedException {
    try (SampledDriver trial = new SampledDriver(Map.of(SamplerSettings.TRIAL, "true"))) {
      StringWriter printed = new StringWriter();
      int exit = trial.start(trial.harmless(command), new PrintWriter(printed));
      if (!Files.exists(trial.folder.resolve(SampleReport.JOB))) {
        log.print(printed);
        throw new BadInputException(
            "The driver was not started: a trial of %s ended with code %d and no sampler in its JVM, so nothing would guard your data. It must start Hadoop on this machine, and pass JAVA_TOOL_OPTIONS on."
                .formatted(command.get(0), exit));
      }
    }
  }

  /** As like the command as can be, without the user's program. */
  private List<String> harmless(List<String> command) {
    String version = "org.apache.hadoop.util.VersionInfo";
    List<String> trial = new ArrayList<>();
    for (String word : command) {
      trial.add(word);
      if (word.equals("jar")) {
        Collections.addAll(trial, folder.resolve(JAR).toString(), version);
        return trial;
      }
      if (trial.size() > 2
          && trial.get(trial.size() - 2).equals("-cp")
          && trial.get(1).endsWith("java")) {
        trial.add(version);
        return trial;
      }
    }
    return List.of(command.get(0), "version");
  }

  /** Runs the command, with all that it prints going to {@code log}, and returns the job's id. */
  String run(List<String> command, PrintWriter log) throws IOException, InterruptedException {
    int exit = start(command, log);
    if (!Files.exists(folder.resolve(SampleReport.JOB))) {
      throw new BadInputException(
          "The driver ended with code %d and no sample. Its messages are above.".formatted(exit));
    }
    return read(SampleReport.JOB);
  }

  private int start(List<String> command, PrintWriter log)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command);
    // The JVM itself reads this variable, so none of Hadoop's scripts can drop it.
    builder
        .environment()
        .merge("JAVA_TOOL_OPTIONS", agentOption(), (own, ours) -> own + " " + ours);
    int exit = Shell.run(builder, log);
    if (Files.exists(folder.resolve(SampleReport.FAILURE))) {
      throw new BadInputException(read(SampleReport.FAILURE));
    }
    return exit;
  }

  /** The jar is copied, because the variable cannot hold every path that jobfit may be under. */
  private String agentOption() throws IOException {
    Properties properties = new Properties();
    properties.putAll(settings);
    Path file = folder.resolve(SampleReport.SETTINGS);
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.store(out, null);
    }
    return "-javaagent:" + Files.copy(InstallDir.samplerJar(), folder.resolve(JAR)) + "=" + file;
  }

  /** Returns false if the sampler could not fetch the history. */
  boolean moveHistoryTo(Path out, Access access) throws IOException {
    Path history = folder.resolve(SampleReport.HISTORY);
    if (!Files.isDirectory(history)) {
      return false;
    }
    access.makeFolders(out);
    try (Stream<Path> files = Files.list(history)) {
      for (Path file : files.toList()) {
        // The configuration is whole, with any password in it.
        Access.OWNER.grant(file);
        access.grant(Files.move(file, out.resolve(file.getFileName())));
      }
    }
    return true;
  }

  String doneFolder() throws IOException {
    return read(SampleReport.DONE_FOLDER);
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
