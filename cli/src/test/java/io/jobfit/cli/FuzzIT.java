package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.cli.options.QueryFiles;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.grid.GridFile;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.testing.Fuzzer;
import io.jobfit.core.timings.Timings;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.findings.Diagnoser;
import io.jobfit.mapreduce.reader.MapReduceLogReader;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Damages a sound file of each kind at random, again and again. Each result is read, or refused in
 * one line that names it. {@code -Djobfit.fuzz.rounds} and {@code -Djobfit.seed} go further.
 */
@Timeout(600)
class FuzzIT {
  private static final int ROUNDS = Integer.getInteger("jobfit.fuzz.rounds", 1000);

  @TempDir Path temp;

  private interface Reader {
    void read(Path file) throws IOException;
  }

  private void fuzz(String name, byte[] sound, Reader reader) throws IOException {
    Path file = Files.write(temp.resolve(name), sound);
    reader.read(file);
    Random random = new Random(Long.getLong("jobfit.seed", 1));
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Files.write(file, Fuzzer.damaged(sound, random));
      try {
        reader.read(file);
      } catch (BadInputException e) {
        assertThat(e).as("round " + round).hasMessageContaining(name);
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private void fuzz(String shipped, Reader reader) throws IOException {
    Path sound = Invocation.ROOT.resolve(shipped);
    fuzz(
        sound.getFileName().toString(),
        Files.readString(sound).replaceAll("(?m)^#.*\n", "").getBytes(UTF_8),
        reader);
  }

  @Test
  void policiesGridsAndClusterFiles() throws IOException {
    fuzz("conf/policy.yaml", file -> PolicyFile.read(file, InstalledEngines.ALL.settings()));
    fuzz("conf/grid.yaml", file -> GridFile.read(file, InstalledEngines.ALL.settings()));
    fuzz("test-resources/cluster.yaml", ClusterFile::read);
  }

  @Test
  void queriesAndSpotPrices() throws IOException {
    fuzz(
        "conf/queries/cheapest-in-time.yaml",
        file -> QueryFiles.query(file.toString(), NodeCatalogue.builtIn()));
    Path query =
        Files.copy(
            Invocation.ROOT.resolve("conf/queries/spot-by-night.yaml"), temp.resolve("spot.yaml"));
    fuzz(
        "conf/queries/made-up-spot-prices.json",
        file -> QueryFiles.query(query.toString(), NodeCatalogue.builtIn()));
  }

  @Test
  void cataloguesAndTimings() throws IOException {
    fuzz(
        "test-resources/node-types.csv",
        file ->
            NodeCatalogue.read(
                file.toString(), new ByteArrayInputStream(Files.readAllBytes(file))));
    fuzz(
        "timings.csv",
        "job,dataset,node_type,nodes,seconds,completed\nsort,big,m5.xlarge,4,812.5,true\nsort,big,c5.xlarge,8,7200,false\n"
            .getBytes(UTF_8),
        file -> Timings.read(file.toString(), new ByteArrayInputStream(Files.readAllBytes(file))));
  }

  /** A reader that breaks is reported as unreadable, so any other verdict means that it did not. */
  @ParameterizedTest
  @ValueSource(strings = {"mask%2Dvisitors", "page%2Dindex", "sessionize"})
  void histories(String job) throws IOException {
    try (Stream<Path> files = Files.walk(RealData.SAMPLE)) {
      fuzz(
          "job_1_1.jhist",
          Files.readAllBytes(
              files
                  .filter(file -> file.toString().contains(job))
                  .sorted()
                  .findFirst()
                  .orElseThrow()),
          FuzzIT::history);
    }
  }

  @Test
  void textHistories() throws IOException {
    fuzz(
        "job_1_1.jhist",
        Files.readAllBytes(
            RealData.shared("history-samples")
                .resolve("hraven/job_201311192236_3583_1386370578196_user1_Sleep+job")),
        FuzzIT::history);
  }

  @Test
  void starfishProfiles() throws IOException {
    fuzz(
        "profile.xml",
        Invocation.of("profile", "--from", RealData.SAMPLE, "--job", "sessionize", "--xml")
            .out()
            .getBytes(UTF_8),
        FuzzIT::history);
  }

  @Test
  void configurations() throws IOException {
    byte[] sound =
        Files.readAllLines(
                RealData.MENDED.resolve("2026/12/25/000000/job_1798189953699_0001_conf.xml"))
            .stream()
            .filter(
                line -> line.contains("configuration>") || line.contains("<name>mapreduce.map."))
            .collect(Collectors.joining("\n"))
            .getBytes(UTF_8);
    fuzz(
        "conf.xml",
        sound,
        file ->
            Settings.of(
                MapReduceLogReader.readConf(
                    file.toString(), path -> Files.newInputStream(Path.of(path))),
                Run.Generation.YARN));
  }

  /** What is read must not break the model either. */
  private static void history(Path file) {
    HistoryFiles.Result result =
        HistoryFiles.inspect(List.of(file.toString()), "c", InstalledEngines.ALL);
    assertThat(result.problems())
        .noneMatch(problem -> problem.reason().startsWith("cannot be read"));
    assertThat(
            MapReduceEngine.runsAmong(result.runs()).size()
                + result.profiles().size()
                + result.problems().size())
        .isPositive();
    if (!result.problems().isEmpty()) {
      throw new BadInputException(result.problems().get(0).toString());
    }
    for (Run run : MapReduceEngine.runsAmong(result.runs())) {
      Diagnoser.of(
          run,
          run,
          List.of(run),
          null,
          new ClusterContext(ClusterSpec.undeclared("c"), ClusterStatsCollector.of(run)),
          Policy.DEFAULT);
    }
  }
}
