package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One run of the command line: its exit code and what it printed. */
record Invocation(int code, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("jobfit.root"));

  /** For files that the tests of one JVM share. */
  static final Path SCRATCH =
      ROOT.resolve("cli/target").resolve(System.getProperty("jobfit.fork", "quick"));

  /** Runs in this JVM, which suits questions and anything that is refused before it starts. */
  static Invocation of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Jobfit.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Invocation(code, out.toString(), err.toString());
  }

  /** Runs in a JVM of its own, with the launcher's heap and only the run-time classpath. */
  static Invocation inNewJvm(List<String> jvmOptions, Object... args)
      throws IOException, InterruptedException {
    Path target = ROOT.resolve("cli/target");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + ROOT.resolve("conf/jvm.options"),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djobfit.root=" + ROOT,
                "-cp",
                target.resolve("classes")
                    + File.pathSeparator
                    + Files.readString(target.resolve("classpath"))));
    command.addAll(jvmOptions);
    command.add(Jobfit.class.getName());
    Stream.of(args).map(Object::toString).forEach(command::add);
    Path out = Files.createTempFile("jobfit", ".out");
    Path err = Files.createTempFile("jobfit", ".err");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("jobfit ends").isTrue();
      return new Invocation(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Standard output as JSON, of a run that succeeded. */
  JsonNode json() throws IOException {
    assertThat(code).as(err).isZero();
    return new ObjectMapper().readTree(out);
  }

  /** Checks for this exit code, no result, and one line on standard error with these words. */
  void assertRefused(int expectedCode, String... words) {
    assertThat(err.lines()).singleElement().asString().contains(words);
    assertThat(code).as(err).isEqualTo(expectedCode);
    assertThat(out).isEmpty();
  }
}
