package io.jobfit.testbed;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The option that chooses among a command's jobs. */
final class OnlyOption {
  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Only jobs whose name contains this.")
  Pattern pattern = Pattern.compile("");

  <T> List<T> among(T[] jobs, Function<T, String> name) {
    return Stream.of(jobs).filter(job -> pattern.matcher(name.apply(job)).find()).toList();
  }
}
