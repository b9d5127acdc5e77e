package io.jobfit.cli.nightly;

import io.jobfit.store.StoreLocation;
import picocli.CommandLine.Option;

/** The store of a command that opens it. */
final class StoreOption {
  @Option(
      names = "--store",
      required = true,
      paramLabel = "DIR|hbase://HOST:PORT",
      description = "A folder for the embedded HBase, or the ZooKeeper of your own.")
  String given = "";

  StoreLocation location() {
    return StoreLocation.parse(given);
  }
}
