package io.jobfit.cli.doctor;

import com.google.common.util.concurrent.Uninterruptibles;
import io.jobfit.cli.output.ErrorMessages;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;

/** Runs checks, and goes on after one that fails or hangs. */
public final class Checklist {
  /** Hadoop and HBase would try a wrong address for many minutes. */
  private static final int PATIENCE_SECONDS = 30;

  /** jobfit's own refusals end in what to do. */
  private static final Pattern REMEDY =
      Pattern.compile(
          "(.*?\\.) ((?:Add|Check|Did|Give|Hadoop needs|For"
              + " HDFS|Make|Name|Put|Run|Try|Use|Write)\\b.*)");

  private final List<Check> checks = new ArrayList<>();

  /**
   * Does some work, and notes a failed check if it throws.
   *
   * @param remedy for a failure that does not say what to do
   */
  public <T> Optional<T> attempt(String name, String subject, String remedy, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "check " + name);
    thread.setDaemon(true);
    thread.start();
    try {
      return Optional.of(
          Uninterruptibles.getUninterruptibly(task, PATIENCE_SECONDS, TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      add(
          Check.failed(
              name,
              "%s gave no answer in %d seconds.".formatted(subject, PATIENCE_SECONDS),
              "Check the address, and that this machine can reach it."));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof ParameterException wrongUsage) {
        throw wrongUsage;
      }
      String message = ErrorMessages.describe(e).replace(" (--verbose shows more)", "");
      Matcher parts = REMEDY.matcher(message);
      add(
          parts.matches()
              ? Check.failed(name, parts.group(1), parts.group(2))
              : Check.failed(name, message, remedy));
    }
    return Optional.empty();
  }

  /** As {@link #attempt}, and notes a passed check with the sentence that the work gives. */
  public boolean check(String name, String subject, String remedy, Callable<String> work) {
    Optional<String> detail = attempt(name, subject, remedy, work);
    detail.ifPresent(sentence -> add(Check.passed(name, sentence)));
    return detail.isPresent();
  }

  /** For an option that names a file, if it was given. */
  public void checkFile(String option, @Nullable Object file, Callable<?> read) {
    if (file != null) {
      check(
          option,
          file.toString(),
          "Correct the file, or the path in --" + option + ".",
          () -> {
            read.call();
            return file + " is sound.";
          });
    }
  }

  public void add(Check check) {
    checks.add(check);
  }

  public long failures() {
    return checks.stream().filter(check -> !check.passed()).count();
  }

  public void print(Output output) {
    Rows rows = new Rows("check", "passed", "detail", "remedy");
    List<Json> json = new ArrayList<>();
    checks.forEach(
        check ->
            json.add(rows.addAsJson(check.name(), check.passed(), check.detail(), check.remedy())));
    output.print(new Json().with("checks", json), rows, this::describe);
  }

  private void describe(PrintWriter out) {
    for (Check check : checks) {
      String remedy = check.remedy();
      String mark = !check.passed() ? "FAIL" : remedy == null ? "ok" : "tip";
      out.println("%-4s  %-9s  %s".formatted(mark, check.name(), Text.plain(check.detail())));
      if (remedy != null) {
        out.println(" ".repeat(17) + Text.plain(remedy));
      }
    }
    out.println();
    out.println(
        failures() == 0
            ? "Ready. Run jobfit nightly with the same options."
            : Text.count(failures(), "check", "checks") + " failed.");
  }
}
