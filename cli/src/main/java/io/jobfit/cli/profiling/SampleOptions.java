package io.jobfit.cli.profiling;

import io.jobfit.cli.options.ShareOption;
import io.jobfit.contract.SamplerSettings;
import io.jobfit.core.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how a sample is taken. */
public final class SampleOptions {
  /** A wrapper such as ssh or sudo would drop the sampler, and run the real job. */
  private static final Set<String> LAUNCHERS = Set.of("hadoop", "yarn", "mapred");

  @Spec(Spec.Target.MIXEE)
  public CommandSpec command;

  @Mixin public ArchiveOption archive;
  @Mixin ShareOption share;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The local folder for the sample's history. Default: ${DEFAULT-VALUE}.")
  public Path out = Path.of("jobfit-samples");

  @Option(
      names = "--scratch",
      paramLabel = "PATH",
      description =
          "The folder on the cluster under which the output goes. Default: ${DEFAULT-VALUE}, in"
              + " your home there.")
  public String scratch = SamplerSettings.DEFAULT_SCRATCH;

  @Option(names = "--seed", paramLabel = "N", description = "Choose the same split each time.")
  public @Nullable Long seed;

  /**
   * A sample that succeeded.
   *
   * @param doneFolder where its history lies if it could not be fetched, or else null
   */
  public record Taken(String jobId, @Nullable String doneFolder) {}

  /** Runs the driver, with all that it prints going to {@code log}. */
  public Taken take(List<String> driver, PrintWriter log) throws IOException, InterruptedException {
    return take(driver, log, Map.of());
  }

  /** The same, with more keys in the sample's configuration. */
  public Taken take(List<String> driver, PrintWriter log, Map<String, String> stamps)
      throws IOException, InterruptedException {
    String launcher = Shell.program(driver);
    if (!LAUNCHERS.contains(launcher)) {
      throw new ParameterException(
          command.commandLine(),
          "Only a job that hadoop, yarn or mapred starts can be kept from its real output, and not"
              + " one of %s. Profile it with jobfit profiler-settings".formatted(launcher));
    }
    Map<String, String> settings = SamplerSettings.of(archive.uri());
    settings.putAll(stamps);
    settings.put(SamplerSettings.SCRATCH, scratch);
    if (seed != null) {
      settings.put(SamplerSettings.SEED, seed.toString());
    }
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw new BadInputException(out + " is not a folder. Give another with --out.");
    }
    share.access().checkLocally();
    SampledDriver.tryLauncher(driver, log);
    try (SampledDriver sampled = new SampledDriver(settings)) {
      String job = sampled.run(driver, log);
      if (!sampled.moveHistoryTo(out, share.access())) {
        return new Taken(job, sampled.doneFolder());
      }
      log.println("The sample's history is in " + out);
      return new Taken(job, null);
    }
  }
}
