package io.jobfit.testbed.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.workloads.CorpusDriver;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ToolRunner;

/** One client JVM that submits job after job, which saves each the seconds of starting one. */
final class Submitter implements Closeable {
  private static final String USER = "bench";

  private final Process process;
  private final BufferedReader exitCodes;
  private final Path log;
  private int running;

  Submitter(LocalCluster cluster, Path folder) throws IOException {
    log = folder.resolve("client.log");
    process =
        cluster
            .client(USER, List.of(), Submitter.class.getName(), List.of())
            .directory(folder.toFile())
            .redirectError(log.toFile())
            .start();
    exitCodes = process.inputReader(UTF_8);
  }

  /** Starts the workloads' driver, beside any that are running. */
  void start(List<String> arguments) throws IOException {
    process.outputWriter(UTF_8).append(String.join("\t", arguments)).append('\n').flush();
    running++;
  }

  /** Waits until at most this many drivers are running, and fails if one that ended did. */
  void awaitRunning(int most) throws IOException {
    while (running > most) {
      readExitCode();
    }
  }

  /** Fails if a driver has failed, without waiting for any. */
  void check() throws IOException {
    while (exitCodes.ready() || !process.isAlive()) {
      readExitCode();
    }
  }

  private void readExitCode() throws IOException {
    running--;
    if (!"0".equals(exitCodes.readLine())) {
      throw new IOException("A job failed. See " + log + ".");
    }
  }

  @Override
  public void close() {
    process.destroy();
  }

  /** Reads lines of arguments, with tabs between them, and answers each with an exit code. */
  public static void main(String[] args) throws IOException {
    PrintStream exitCodes = System.out;
    System.setOut(System.err);
    var commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String[] arguments = line.split("\t", -1);
      new Thread(() -> drive(arguments, exitCodes)).start();
    }
    System.exit(0);
  }

  private static void drive(String[] arguments, PrintStream exitCodes) {
    int exitCode = 1;
    try {
      exitCode = ToolRunner.run(new JobConf(), new CorpusDriver(), arguments);
    } catch (Exception e) {
      throw new IllegalStateException("The driver failed on " + List.of(arguments), e);
    } finally {
      exitCodes.println(exitCode);
    }
  }
}
