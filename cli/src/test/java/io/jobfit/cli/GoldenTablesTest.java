package io.jobfit.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a whole night publishes from real history. */
class GoldenTablesTest {
  @TempDir Path temp;

  private Path night(Object... more) throws Exception {
    Stream<Object> args =
        Stream.of(
            "nightly",
            "--store",
            temp.resolve("store"),
            "--format",
            "json",
            "--policy",
            Files.writeString(temp.resolve("policy.yaml"), "site_defaults_after_days: 0"));
    return Path.of(
        Invocation.inNewJvm(List.of(), Stream.concat(args, Stream.of(more)).toArray())
            .json()
            .get("output")
            .asText());
  }

  @Test
  void theSampleGivesItsTables() throws Exception {
    Path resources = Invocation.ROOT.resolve("test-resources");
    GoldenTables.assertMatch(
        night(
            "--history",
            RealData.SAMPLE,
            resources.resolve("faults"),
            resources.resolve("profiled"),
            "--grid",
            Invocation.ROOT.resolve("conf/grid.yaml"),
            "--queries",
            Invocation.ROOT.resolve("conf/queries")),
        "sample");
  }

  @Test
  void theCorpusGivesItsTables() throws Exception {
    GoldenTables.assertMatch(night("--history", RealData.corpus()), "corpus");
  }
}
