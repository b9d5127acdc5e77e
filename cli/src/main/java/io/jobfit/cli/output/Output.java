package io.jobfit.cli.output;

import java.io.PrintWriter;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --format} option and the two streams. Add it to a command with {@code Mixin}. */
public final class Output {
  public enum Format {
    TABLE,
    JSON,
    CSV
  }

  @Spec(Spec.Target.MIXEE)
  public CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "table|json|csv",
      description = "How to print the result. Default: table.")
  public Format format = Format.TABLE;

  /** Prints an answer whose table for people has the same rows as its CSV. */
  public void print(Object json, Rows rows) {
    print(json, rows, rows::printTable);
  }

  /**
   * Prints an answer in the format that was asked for.
   *
   * @param json what {@link Json#print} takes
   * @param forPeople writes the {@code table} format
   */
  public void print(Object json, Rows csv, Consumer<PrintWriter> forPeople) {
    PrintWriter out = command.commandLine().getOut();
    switch (format) {
      case TABLE -> forPeople.accept(out);
      case JSON -> Json.print(json, out);
      case CSV -> csv.printCsv(out);
    }
    out.flush();
  }

  /** Standard error, for whatever is not the result. */
  public PrintWriter err() {
    return command.commandLine().getErr();
  }
}
