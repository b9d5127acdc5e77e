package io.jobfit.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a whole night publishes from the recorded corpus. */
class GoldenTablesIT {
  @Test
  void theCorpusGivesItsTables(@TempDir Path temp) throws Exception {
    Invocation night =
        Invocation.of(
            "nightly",
            "--store",
            temp.resolve("store"),
            "--history",
            RealData.corpus(),
            "--format",
            "json",
            "--policy",
            Files.writeString(temp.resolve("policy.yaml"), "site_defaults_after_days: 0"));

    GoldenTables.assertMatch(Path.of(night.json().get("output").asText()), "corpus");
  }
}
