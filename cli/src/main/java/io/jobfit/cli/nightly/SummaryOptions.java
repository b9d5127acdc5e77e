package io.jobfit.cli.nightly;

import io.jobfit.cli.batch.BatchResult;
import io.jobfit.cli.output.Json;
import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files in which a batch run tells a monitor how it went, whether or not it failed. */
final class SummaryOptions {
  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "Write the run's summary to this local file, as JSON.")
  @Nullable Path json;

  @Option(
      names = "--metrics",
      paramLabel = "FILE",
      description = "Write it to this local file, in Prometheus's text format.")
  @Nullable Path metrics;

  /** Refuses a file that could not be written at the end. */
  void check(Access access) throws IOException {
    if (json != null) {
      access.checkLocally();
    }
    for (Path file : Stream.of(json, metrics).filter(Objects::nonNull).toList()) {
      Path folder = file.toAbsolutePath().getParent();
      if (folder == null
          || Files.isDirectory(file)
          || !Files.isDirectory(folder)
          || !Files.isWritable(folder)) {
        throw new BadInputException(
            "Cannot write %s. Name a file in a folder that exists and may be written to."
                .formatted(file));
      }
    }
  }

  /**
   * Replaces the files.
   *
   * @param access that of the summary, whose error may quote anything. The metrics are only numbers
   * @param report null if the run did not reach its end
   * @param error null if it succeeded
   */
  void write(
      Access access,
      String command,
      Instant start,
      Map<String, Double> stepSeconds,
      @Nullable BatchResult report,
      @Nullable String error)
      throws IOException {
    Instant end = Instant.now();
    Map<String, Object> figures = report == null ? Map.of() : BatchReport.figures(report);
    if (json != null) {
      Json summary =
          new Json()
              .with("command", command)
              .with("succeeded", error == null)
              .with("error", error)
              .with("start_ms", start.toEpochMilli())
              .with("finish_ms", end.toEpochMilli())
              .with("step_seconds", stepSeconds);
      figures.forEach(summary::with);
      StringWriter text = new StringWriter();
      Json.print(summary, new PrintWriter(text));
      replace(json, access, text.toString());
    }
    if (metrics != null) {
      Map<String, Object> gauges = new LinkedHashMap<>(figures);
      gauges.put("succeeded", error == null ? 1 : 0);
      gauges.put("finish_timestamp_seconds", end.getEpochSecond());
      gauges.put("duration_seconds", Duration.between(start, end).toMillis() / 1000.0);
      gauges.put("step_seconds", stepSeconds);
      replace(
          metrics,
          Access.EVERYONE,
          gauges.entrySet().stream()
              .map(gauge -> gauge(command, gauge.getKey(), gauge.getValue()))
              .collect(Collectors.joining()));
    }
  }

  /** A number is one sample, a map has one for each key, and a text has none. */
  private static String gauge(String command, String name, Object value) {
    String head =
        "# HELP jobfit_%s The last run's %s.\n# TYPE jobfit_%s gauge\n"
            .formatted(name, name.replace('_', ' '), name);
    String start = "jobfit_%s{command=\"%s\"".formatted(name, command);
    if (value instanceof Map<?, ?> parts) {
      return parts.entrySet().stream()
          .map(
              part ->
                  "%s,%s=\"%s\"} %s\n"
                      .formatted(
                          start,
                          name.equals("files") ? "outcome" : "step",
                          part.getKey(),
                          part.getValue()))
          .collect(Collectors.joining("", head, ""));
    }
    return value instanceof Number ? head + start + "} " + value + "\n" : "";
  }

  /** A collector must never see half a file. */
  private static void replace(Path file, Access access, String text) throws IOException {
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".jobfit", ".new");
    access.grant(draft);
    Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
  }
}
