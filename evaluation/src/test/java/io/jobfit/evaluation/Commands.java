package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.cli.Jobfit;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs in this JVM a command that must succeed, and gives the JSON that it printed. */
final class Commands {
  private interface Program {
    int run(PrintWriter out, PrintWriter err, String... args);
  }

  private Commands() {}

  static JsonNode jobfit(Object... args) throws IOException {
    return json(Jobfit::run, args);
  }

  static JsonNode evaluation(Object... args) throws IOException {
    return json(new Evaluation()::execute, args);
  }

  private static JsonNode json(Program program, Object[] args) throws IOException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int code = program.run(new PrintWriter(out), new PrintWriter(err), words);
    assertThat(code).as(err.toString()).isZero();
    return new ObjectMapper().readTree(out.toString());
  }
}
