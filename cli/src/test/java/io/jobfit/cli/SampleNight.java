package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.store.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * One night on the recorded sample, with the example grid, queries and teams, at $0.50 a GB-hour.
 * It runs in this JVM when a test first asks for it. All tests share it, so none may change its
 * files.
 *
 * @param printed in the format for people
 */
record SampleNight(Path store, Path published, Invocation printed) {
  private static SampleNight shared;

  static synchronized SampleNight get() throws IOException {
    if (shared == null) {
      shared = run(Invocation.SCRATCH.resolve("sample night"));
    }
    return shared;
  }

  private static SampleNight run(Path folder) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    Path store = folder.resolve("store");
    Invocation night =
        Invocation.of(
            "nightly",
            "--store",
            store,
            "--history",
            RealData.SAMPLE,
            Invocation.ROOT.resolve("test-resources/faults"),
            Invocation.ROOT.resolve("test-resources/profiled"),
            "--policy",
            Files.writeString(folder.resolve("policy.yaml"), "site_defaults_after_days: 0"),
            "--teams",
            Invocation.ROOT.resolve("conf/teams.yaml"),
            "--cluster",
            Files.writeString(folder.resolve("cluster.yaml"), "usd_per_gb_hour: 0.5"),
            "--grid",
            Invocation.ROOT.resolve("conf/grid.yaml"),
            "--queries",
            Invocation.ROOT.resolve("conf/queries"));
    assertThat(night.code()).as(night.err()).isZero();
    return new SampleNight(
        store, Path.of(Snapshot.open(store.toString(), InstalledEngines.ALL).location()), night);
  }

  JsonNode table(String name) throws IOException {
    return new ObjectMapper().readTree(published.resolve(name + ".json").toFile());
  }
}
