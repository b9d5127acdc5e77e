package io.jobfit.cli;

import io.jobfit.contract.SamplerSettings;
import io.jobfit.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "sample",
    description = {
      "Run an unmodified job on one random split, into a scratch output, and show its profile.",
      "The driver runs as usual until it submits its first job, and is ended after that job."
          + " Whatever it does before, such as deleting the old output, still happens. So does"
          + " whatever its tasks write outside the job's output folder."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit sample -- hadoop jar my.jar org.example.Sessionize in out")
final class SampleCommand implements Callable<Integer> {
  /** A wrapper such as ssh or sudo would drop the sampler, and run the real job. */
  private static final Set<String> LAUNCHERS = Set.of("hadoop", "yarn", "mapred");

  @Mixin Output output;
  @Mixin ArchiveOption archive;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The local folder for the sample's history. Default: ${DEFAULT-VALUE}.")
  Path out = Path.of("jobfit-samples");

  @Option(
      names = "--scratch",
      paramLabel = "PATH",
      description =
          "The folder on the cluster under which the output goes. Default: ${DEFAULT-VALUE}, in"
              + " your home there.")
  String scratch = SamplerSettings.DEFAULT_SCRATCH;

  @Option(names = "--seed", paramLabel = "N", description = "Choose the same split each time.")
  @Nullable Long seed;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "After --, the hadoop, yarn or mapred command that runs the job.")
  List<String> driver = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    String launcher = driver.get(0).substring(driver.get(0).lastIndexOf('/') + 1);
    if (!LAUNCHERS.contains(launcher)) {
      throw new ParameterException(
          output.command.commandLine(),
          "Only a job that hadoop, yarn or mapred starts can be kept from its real output, and not"
              + " one of %s. Profile it with jobfit profiler-settings".formatted(launcher));
    }
    Map<String, String> settings = SamplerSettings.of(archive.uri());
    settings.put(SamplerSettings.SCRATCH, scratch);
    if (seed != null) {
      settings.put(SamplerSettings.SEED, seed.toString());
    }
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw new BadInputException(out + " is not a folder. Give another with --out.");
    }
    try (SampledDriver sampled = new SampledDriver(settings)) {
      String job = sampled.run(driver, output.err());
      if (!sampled.moveHistoryTo(out)) {
        output
            .err()
            .println(
                "The sample succeeded, but its history is out of reach. Run this where it can be"
                    + " read:");
        output
            .command
            .commandLine()
            .getOut()
            .printf("jobfit profile --job %s --from %s%n", job, Shell.quote(sampled.doneFolder()))
            .flush();
        return ExitCode.OK;
      }
      output.err().println("The sample's history is in " + out);
      return Jobfit.run(
          output.command.commandLine().getOut(),
          output.err(),
          "profile",
          "--job=" + job,
          "--format=" + output.format,
          "--from=" + out);
    }
  }
}
