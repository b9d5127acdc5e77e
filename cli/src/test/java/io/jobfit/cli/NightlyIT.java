package io.jobfit.cli;

import static io.jobfit.cli.ProfileFilesTest.RECORDED;
import static io.jobfit.cli.ProfileFilesTest.profile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.snapshot.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole program on real history, each run in a JVM of its own with a 2 GB heap. */
class NightlyIT {
  private static final String SECRET = "PLANTED-SECRET";

  @TempDir Path temp;

  private static Invocation jobfit(Object... args) throws Exception {
    return Invocation.inNewJvm(List.of(), args);
  }

  @Test
  void profileFilesAreKeptWhileADamagedFileIsNamedAndFailsOnlyAStrictRun() throws Exception {
    Path history = temp.resolve("job history");
    FileUtils.copyDirectory(
        Invocation.ROOT.resolve("test-resources/history/2026").toFile(), history.toFile());
    List<Path> jobs =
        files(history).stream().filter(file -> file.toString().endsWith(".jhist")).toList();
    Path damaged = history.resolve("job_1_0001-1-ada-cut-2-1-1-SUCCEEDED-default-1.jhist");
    Files.write(damaged, Arrays.copyOf(Files.readAllBytes(jobs.get(0)), 300));
    ProfileFilesTest.profileOf("job_1_1", history);
    ProfileFilesTest.profileOf(RECORDED, history);
    Path store = temp.resolve("my store");

    Invocation night = jobfit("nightly", "--history", history, "--store", store);

    assertThat(night.code()).as(night.err()).isZero();
    Path published = Path.of(Snapshot.open(store.toString(), InstalledEngines.ALL).location());
    assertThat(published).hasParent(store.resolve("published"));
    assertThat(night.out())
        .contains(
            "1 failed",
            damaged.toString(),
            "Store: " + jobs.size() + " runs",
            "Tables: " + published,
            "Report: " + published.resolve("report.html"))
        .doesNotContain("Site defaults");
    assertThat(night.err()).contains("Tuning: done").doesNotContain("Exception", "WARN", "INFO");

    assertBothProfileFilesAreKept(store, published);

    Files.writeString(damaged, "still no history");
    Invocation strict =
        jobfit("ingest", "--history", history, "--store", store, "--strict", "--format", "csv");
    assertThat(strict.code()).isEqualTo(1);
    assertThat(strict.err()).contains(damaged.toString(), "jobfit: --strict");
    assertThat(strict.out().lines()).contains("files.ingested,0", "runs_stored," + jobs.size());
  }

  @Test
  void hiveHistoryIsStoredWithoutItsSecretsAndASecondNightChangesNothing() throws Exception {
    Path history = RealData.hive();
    assertThat(files(history)).as("the input holds the secret").anyMatch(NightlyIT::holdsSecret);
    Path store = temp.resolve("store");
    Path out = temp.resolve("out");
    Object[] nightly = {
      "nightly",
      "--history",
      history,
      "--store",
      store,
      "--out",
      out,
      "--format",
      "json",
      "--verbose",
      "--policy",
      Files.writeString(temp.resolve("policy.yaml"), "site_defaults_after_days: 0")
    };

    Invocation first = jobfit(nightly);
    Invocation second = jobfit(nightly);

    for (Invocation night : List.of(first, second)) {
      assertThat(night.json().get("runs_stored").asInt()).isEqualTo(223);
      assertThat(night.json().get("families").asInt()).isEqualTo(11);
      assertThat(night.json().get("model_failures").asInt()).isZero();
      assertThat(night.json().at("/files/seen").asInt()).isEqualTo(files(history).size());
      assertThat((night.out() + night.err()).contains(SECRET)).isFalse();
    }
    assertThat(first.json().at("/files/ingested").asInt()).isGreaterThanOrEqualTo(223);
    assertThat(second.json().at("/files/ingested").asInt()).isZero();
    Path before = Path.of(first.json().get("output").asText());
    Path after = Path.of(second.json().get("output").asText());
    assertThat(after).isNotEqualTo(before);
    for (String table :
        List.of(
            "recommendations",
            "families",
            "withheld",
            "runs",
            "profiles",
            "backtests",
            "site_defaults",
            "site_exceptions")) {
      assertThat(after.resolve(table + ".csv"))
          .hasSameBinaryContentAs(before.resolve(table + ".csv"));
    }

    assertSiteAdviceShrinksTheMaps(after);
    assertThat(Files.readAllLines(after.resolve("backtests.csv"))).hasSize(1 + 11);

    assertThat(files(store)).noneMatch(NightlyIT::holdsSecret);
    assertThat(files(out)).noneMatch(NightlyIT::holdsSecret);
    Snapshot snapshot = Snapshot.open(store.toString(), InstalledEngines.ALL);
    assertThat(snapshot.location()).isEqualTo(after.toString());
    List<String> runs =
        snapshot.families().stream()
            .map(FamilyName::unitKey)
            .distinct()
            .flatMap(unitKey -> snapshot.find(unitKey).stream())
            .map(Object::toString)
            .toList();
    assertThat(runs.size()).isEqualTo(223);
    assertThat(runs.stream().filter(run -> run.contains(SECRET)).count()).isZero();

    try (Store open = Store.open(StoreLocation.parse(store.toString()), InstalledEngines.ALL)) {
      String cells = inflatedCells(open);
      assertThat(cells.contains("mapreduce.task.io.sort.mb")).as("the scan sees settings").isTrue();
      assertThat(cells.contains(SECRET)).isFalse();

      Invocation meanwhile = jobfit("sweep", "--store", store);
      assertThat(meanwhile.code()).isEqualTo(1);
      assertThat(meanwhile.err()).contains("in use by another jobfit run");
      assertThat(
              Invocation.of("status", "--store", store, "--format", "json")
                  .json()
                  .get("runs")
                  .asInt())
          .isEqualTo(223);
    }
  }

  /** One is of a recorded job, and the other of a job without history. */
  private static void assertBothProfileFilesAreKept(Path store, Path published) throws IOException {
    String cost = "/maps/0/cost_factors/MAP_CPU_COST/value";
    assertThat(profile("job_1_1", "--store", store).at(cost).asDouble()).isEqualTo(4321.5);
    JsonNode both = profile(RECORDED, "--store", store);
    assertThat(both.at(cost).asDouble()).isEqualTo(4321.5);
    assertThat(both.at("/maps/0/statistics/MAP_SIZE_SEL/origin").asText()).isEqualTo("measured");
    assertThat(Files.readAllLines(published.resolve("profiles.csv")))
        .filteredOn(row -> row.contains("4321.5"))
        .hasSize(2)
        .anyMatch(row -> row.contains(RECORDED + ",sessionize"))
        .anyMatch(row -> row.contains("job_1_1,"));
  }

  /** Both queries inherit 4800 MB, which YARN rounds to 5120, and no map uses 2 GB of it. */
  private static void assertSiteAdviceShrinksTheMaps(Path published) throws IOException {
    JsonNode table = new ObjectMapper().readTree(published.resolve("site_defaults.json").toFile());
    assertThat(table.findValuesAsText("setting"))
        .startsWith(
            "mapreduce.map.memory.mb", "mapreduce.map.java.opts", "mapreduce.task.io.sort.mb");
    assertThat(table.findValuesAsText("current")).startsWith("4800", "-Xmx4600m", "1200");
    JsonNode container = table.get(0);
    int mb = container.get("recommended").asInt();
    assertThat(mb).isIn(1024, 2048, 3072);
    assertThat(
            container.get("gb_hours_saved").asDouble() / container.get("gb_hours_held").asDouble())
        .isCloseTo(1 - mb / 5120.0, within(0.001));
    assertThat(container.get("jobs").asInt()).isEqualTo(2);
    assertThat(container.get("exceptions").asInt()).isZero();
  }

  /** Every key and value, and what each compressed value holds after its two bytes of header. */
  private static String inflatedCells(Store store) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Admin admin = store.connection().getAdmin()) {
      for (TableName name : admin.listTableNames()) {
        try (Table table = store.connection().getTable(name);
            ResultScanner rows = table.getScanner(new Scan())) {
          for (Result row : rows) {
            for (Cell cell : row.rawCells()) {
              byte[] value = CellUtil.cloneValue(cell);
              text.append(new String(row.getRow(), ISO_8859_1))
                  .append(new String(value, ISO_8859_1));
              if (value.length > 4
                  && value[2] == 0x78
                  && value[3] == (byte) 0x9C
                  && Character.isUpperCase(value[0])) {
                try (InputStream fields =
                    new InflaterInputStream(new ByteArrayInputStream(value, 2, value.length))) {
                  text.append(new String(fields.readAllBytes(), ISO_8859_1));
                }
              }
            }
          }
        }
      }
    }
    return text.toString();
  }

  private static boolean holdsSecret(Path file) {
    try {
      return Files.readString(file, ISO_8859_1).contains(SECRET);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
