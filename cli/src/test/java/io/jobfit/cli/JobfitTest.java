package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Rows;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Command;

class JobfitTest {
  static Stream<String> commands() {
    return Stream.of(Jobfit.class.getAnnotation(Command.class).subcommands())
        .map(command -> command.getAnnotation(Command.class).name());
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpShowsAnExample(String command) {
    Invocation help = Invocation.of(command, "--help");

    assertThat(help.code()).isZero();
    assertThat(help.out()).containsPattern("(?s)Examples?:.*jobfit " + command + " ");
  }

  @Test
  void wrongUsageIsExit2() {
    Invocation.of("statis").assertRefused(2, "Did you mean status?");
    Invocation.of("status").assertRefused(2, "--store", "jobfit status --help");
    Invocation.of("status", "--store", "x", "--format", "xml").assertRefused(2, "xml");
    Invocation.of("status", "--store", "x", "--principal", "etl")
        .assertRefused(2, "--principal and --keytab together");
    assertThat(Invocation.of().code()).isEqualTo(2);
  }

  @Test
  void badInputIsExit1WithAStackTraceOnlyOnRequest(@TempDir Path empty) {
    Invocation.of("status", "--store", empty).assertRefused(1, "Nothing is published in " + empty);
    assertThat(Invocation.of("status", "--store", empty, "--verbose").err())
        .contains("\tat io.jobfit");
  }

  @Test
  void aKeytabThatIsNotThereIsNamed(@TempDir Path empty) {
    Invocation.of("status", "--store", empty, "--principal", "etl", "--keytab", empty.resolve("k"))
        .assertRefused(1, "Cannot log in to Kerberos as etl", "no such file");
  }

  @Test
  void aQuestionToAnExternalStoreIsSentToThePublishedFolder() {
    Invocation.of("status", "--store", "hbase://store.invalid:2181").assertRefused(1, "--from");
  }

  @Test
  void aTableAlignsNumbersAndDisarmsControlCharacters() {
    StringWriter text = new StringWriter();
    new Rows("name", "seconds")
        .add("a\033b", 195.44)
        .add(null, 7)
        .printTable(new PrintWriter(text));

    assertThat(text.toString().lines())
        .containsExactly("name  seconds", "a b       195", "            7");
  }

  @Test
  void jsonHasNoNumbersThatJsonLacks() {
    StringWriter text = new StringWriter();
    Json.print(
        new Json().with("b", Arrays.asList(1L, Double.NaN, null)).with("a", "\""),
        new PrintWriter(text));

    assertThat(text.toString())
        .isEqualToIgnoringWhitespace("{\"b\": [1, null, null], \"a\": \"\\\"\"}");
  }
}
