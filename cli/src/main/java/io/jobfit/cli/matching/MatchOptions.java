package io.jobfit.cli.matching;

import io.jobfit.mapreduce.match.Matchers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how a job is matched. */
public final class MatchOptions {
  @Option(
      names = "--jars",
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Job jars or folders of them, for the control flow graphs of the runs' classes.")
  public List<String> jars = new ArrayList<>();

  @Option(
      names = "--matcher",
      paramLabel = "NAME",
      converter = Named.class,
      description = "default, or to compare: pstorm, gbrt, p-features or sp-features.")
  public Matchers matcher = Matchers.DEFAULT;

  static final class Named implements ITypeConverter<Matchers> {
    @Override
    public Matchers convert(String name) {
      String known =
          Arrays.stream(Matchers.values()).map(Matchers::label).collect(Collectors.joining(", "));
      String problem = "\"%s\" is none of %s".formatted(name, known);
      return Matchers.named(name).orElseThrow(() -> new TypeConversionException(problem));
    }
  }
}
