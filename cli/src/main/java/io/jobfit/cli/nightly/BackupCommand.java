package io.jobfit.cli.nightly;

import io.jobfit.cli.batch.Progress;
import io.jobfit.cli.batch.StoreSession;
import io.jobfit.cli.options.ShareOption;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Text;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.store.BackupFolder;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Copies a store out to files, or back. */
@Command(footerHeading = "%nExample:%n")
public abstract class BackupCommand implements Callable<Integer> {
  @Command(
      name = "backup",
      description = "Copy a whole store into a new folder.",
      footer = "  jobfit backup --store my-store --to hdfs://namenode/backups/jobfit-2026-03-02")
  public static final class Save extends BackupCommand {
    @Option(
        names = "--to",
        required = true,
        paramLabel = "PATH",
        description = "A new folder, local or on a Hadoop file system.")
    String to = "";

    @Mixin ShareOption share;

    @Override
    long copy(StoreLocation location) throws IOException {
      location.requireExisting();
      BackupFolder.toWrite(to, share.access());
      return StoreSession.backUp(location, to, share.access(), new Progress(output.err()));
    }
  }

  @Command(
      name = "restore",
      description = "Fill a new store, embedded or external, from a backup. Then run publish.",
      footer = "  jobfit restore --from backups/jobfit-2026-03-02 --store new-store")
  public static final class Restore extends BackupCommand {
    @Option(
        names = "--from",
        required = true,
        paramLabel = "PATH",
        description = "A folder that jobfit backup wrote.")
    String from = "";

    @Override
    long copy(StoreLocation location) throws IOException {
      InputFiles.SITE.root(from);
      BackupFolder.toRead(from);
      return StoreSession.restore(location, from, new Progress(output.err()));
    }
  }

  @Mixin StoreOption store;

  @Mixin Output output;

  /** Returns the number of cells. */
  abstract long copy(StoreLocation location) throws IOException;

  @Override
  public Integer call() throws IOException {
    long cells = copy(store.location());
    Json result = new Json().with("cells", cells);
    output.print(
        result,
        result.asRow(),
        out -> out.println("Copied " + Text.count(cells, "cell", "cells") + "."));
    return ExitCode.OK;
  }
}
