package io.jobfit.cli.nightly;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.BatchPlan;
import io.jobfit.cli.batch.BatchPlan.Step;
import io.jobfit.cli.batch.BatchResult;
import io.jobfit.cli.batch.Pipeline;
import io.jobfit.cli.batch.Progress;
import io.jobfit.cli.matching.MatchOptions;
import io.jobfit.cli.options.LoginOptions;
import io.jobfit.cli.options.NodeOptions;
import io.jobfit.cli.options.PolicyOption;
import io.jobfit.cli.options.QueryFiles;
import io.jobfit.cli.options.ShareOption;
import io.jobfit.cli.options.TeamsOption;
import io.jobfit.cli.output.ErrorMessages;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Drift;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.grid.GridFile;
import io.jobfit.extract.ExtractResult;
import io.jobfit.ingest.IngestResult;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.store.Access;
import io.jobfit.store.StoreLocation;
import io.jobfit.training.Preset;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The nightly run and its single steps, which all take the same options. */
@Command(footerHeading = "%nExample:%n", sortOptions = false, sortSynopsis = false)
public abstract class BatchCommand implements Callable<Integer>, LoginOptions.LogsInItself {
  @Command(
      name = "nightly",
      description = "Read new job history, tune every recurring job, and publish the advice.",
      footer =
          "  jobfit nightly --history /mr-history/done --store my-store --cluster cluster.yaml")
  public static final class Nightly extends BatchCommand {}

  @Command(
      name = "ingest",
      description = "Read new and changed history files into the store.",
      footer = "  jobfit ingest --history /mr-history/done --store my-store")
  public static final class Ingest extends BatchCommand {}

  @Command(
      name = "extract",
      description = "Analyse job jars, and store the features that jobs are matched by.",
      footer = "  jobfit extract --store my-store --jars /apps/jars")
  public static final class Extract extends BatchCommand {}

  @Command(
      name = "train",
      description = "Train the relative cost models and the learned matchers.",
      footer = "  jobfit train --store my-store")
  public static final class Train extends BatchCommand {}

  @Command(
      name = "match",
      description = "Match every sample and new job to the stored profiles.",
      footer = "  jobfit match --store my-store")
  public static final class Matching extends BatchCommand {}

  @Command(
      name = "sweep",
      description = "Tune every recurring job, and judge what came of its advice.",
      footer = "  jobfit sweep --store my-store --policy policy.yaml")
  public static final class Sweep extends BatchCommand {}

  @Command(
      name = "publish",
      description = "Export the store's tables, and the snapshot that questions read.",
      footer = "  jobfit publish --store my-store --out hdfs:///jobfit/published")
  public static final class Publish extends BatchCommand {}

  @Mixin ClusterOptions clusters;

  @Mixin StoreOption store;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "Where to publish. Default: published/ in an embedded store.")
  @Nullable String out;

  @Mixin PolicyOption policy;
  @Mixin TeamsOption teams;
  @Mixin MatchOptions matching;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description =
          "How GBRT is trained: the paper's gbrt-1 to gbrt-4, or quick, which is six trees by"
              + " MLlib. Default: gbrt-4.")
  String preset = Preset.DEFAULT.name();

  @Option(
      names = "--grid",
      paramLabel = "FILE",
      description = "What-ifs for the sweep to predict for many jobs, as in conf/grid.yaml.")
  @Nullable Path grid;

  @Option(
      names = "--queries",
      paramLabel = "PATH",
      description = "A folder of sizing queries for the sweep to answer, such as conf/queries.")
  @Nullable String queries;

  @Mixin NodeOptions nodes;

  @Option(
      names = "--strict",
      description =
          "Exit with 1 if a file was set aside, a job could not be tuned, or an entry of the policy"
              + " or grid names nothing.")
  boolean strict;

  @Option(
      names = "--max-drift",
      paramLabel = "PERCENT",
      description =
          "How far a cluster's statistics may move before all jobs are tuned again. With 0, every"
              + " result follows every new run. Default: 10, or 0 in a store of up to 2,000 runs.")
  @Nullable Integer maxDrift;

  @Mixin KeepOptions keep;
  @Mixin ShareOption share;
  @Mixin SummaryOptions summary;
  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    String name = output.command.name();
    Access access = share.access();
    summary.check(access);
    Instant start = Instant.now();
    Progress progress = new Progress(output.err());
    BatchResult report = null;
    try {
      LoginOptions.logIn(output.command);
      BatchPlan plan = plan();
      report = Pipeline.run(plan, progress);
      BatchReport.print(report, output);
      if (report.nothingRead()) {
        throw ClusterOptions.nothingRead(plan.clusters());
      }
      if (strict) {
        refuseProblems(report);
      }
    } catch (Exception | OutOfMemoryError e) {
      try {
        summary.write(
            access, name, start, progress.stepSeconds(), report, ErrorMessages.describe(e));
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    summary.write(access, name, start, progress.stepSeconds(), report, null);
    return ExitCode.OK;
  }

  /** Every input is checked here, before anything is started or created. */
  BatchPlan plan() throws IOException {
    Set<Step> steps = steps();
    boolean ingests = steps.contains(Step.INGEST);

    StoreLocation location = store.location();
    List<BatchPlan.Cluster> tonight = clusters.read(ingests);
    clusters.checkName(location);
    String destination = steps.contains(Step.PUBLISH) ? destination(location) : "";
    if (ingests) {
      ClusterOptions.checkHistory(tonight);
      location.requireUsable();
    } else {
      location.requireExisting();
    }
    if (steps.contains(Step.EXTRACT)) {
      matching.jars.forEach(InputFiles.SITE::readableRoot);
    }
    return new BatchPlan(
        steps,
        tonight,
        location,
        destination,
        share.access(),
        policy.read(),
        grid == null ? null : GridFile.read(grid, InstalledEngines.ALL.settings()),
        matching.jars,
        matching.matcher,
        Preset.named(preset),
        queries == null ? null : QueryFiles.under(queries, nodes.catalogue(), nodes.timings()),
        keep.read(),
        drift(),
        nodes.catalogue(),
        teams.read().orElse(Teams.NONE));
  }

  private @Nullable Drift drift() {
    if (maxDrift != null && (maxDrift < 0 || maxDrift > 100)) {
      throw wrongUsage("--max-drift must be from 0 to 100");
    }
    return maxDrift == null ? null : new Drift(maxDrift / 100.0);
  }

  /** Each command but {@code nightly} has the name of its one step. */
  private Set<Step> steps() {
    return this instanceof Nightly
        ? Set.of(Step.values())
        : Set.of(Step.valueOf(output.command.name().toUpperCase(Locale.ROOT)));
  }

  String destination(StoreLocation location) {
    if (out != null && !out.isBlank()) {
      return out;
    }
    if (out == null && location instanceof StoreLocation.Folder folder) {
      return folder.published().toString();
    }
    throw wrongUsage("Give --out a folder to publish to");
  }

  private ParameterException wrongUsage(String message) {
    return new ParameterException(output.command.commandLine(), message);
  }

  private static void refuseProblems(BatchResult report) {
    IngestResult ingest = report.ingest();
    if (ingest != null && (ingest.failed() > 0 || !ingest.skips().isEmpty())) {
      throw new BadInputException("--strict: the files named above were set aside.");
    }
    if (!report.idleClusters().isEmpty()) {
      throw new BadInputException("--strict: the clusters named above have no history.");
    }
    ExtractResult extract = report.extract();
    if (extract != null && extract.unread().count() > 0) {
      throw new BadInputException("--strict: the jars or classes named above could not be read.");
    }
    if (!report.unmatched().isEmpty()) {
      throw new BadInputException("--strict: " + String.join(" ", report.unmatched()));
    }
    if (report.problems().count() > 0) {
      throw new BadInputException(
          "--strict: the model or a query failed %s."
              .formatted(Text.count(report.problems().count(), "time", "times")));
    }
  }
}
