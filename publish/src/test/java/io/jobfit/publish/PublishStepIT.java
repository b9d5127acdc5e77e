package io.jobfit.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.holdenkarau.spark.testing.JavaDataFrameSuiteBase;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.DeclaredPrice;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.publish.folder.Destination;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.folder.Pruning;
import io.jobfit.store.Access;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.snapshot.Snapshot;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.ResultExamples;
import io.jobfit.store.testing.StoreExtension;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import scala.runtime.BoxedUnit;

@ExtendWith(StoreExtension.class)
class PublishStepIT {
  private static final List<String> TABLES =
      List.of(
          "recommendations",
          "families",
          "withheld",
          "runs",
          "usage",
          "profiles",
          "files",
          "backtests",
          "site_defaults",
          "site_exceptions",
          "grid");
  private static final Run STAGE_1 =
      Examples.run("a", "job_1", Examples.lineage("one", "query"), RunStatus.SUCCEEDED, 1000);
  private static final Run STAGE_2 =
      Examples.run("a", "job_2", Examples.lineage("two", "query"), RunStatus.FAILED, 2000);
  private static final Run PLAIN = Examples.run("a", "job_3", "plain", 3000);
  private static final Run OTHER = Examples.run("b", "job_3", "other", 4000);
  private static final Recommendation SMALL_GAIN =
      Examples.advice(
          "a", "plain", "v1", 3000, new Change("reduces", "5", "-1", "Say \"no\",\nthen go."));
  private static final Recommendation LARGE_GAIN =
      Examples.advice(
          "a",
          "query",
          "v2",
          1800,
          new Change("memory", "8192", "512", "Idle."),
          new Change("opts", "-Xmx6g", "-Xmx400m", "Follows."));

  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;
  private Path out;

  PublishStepIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
  }

  @BeforeEach
  void chooseFolder(@TempDir Path temp) {
    out = temp.resolve("out 100% #1");
  }

  private PublishStep step() {
    return new PublishStep(
        spark, store, List.of(new ProfileStore(spark, store)), NodeCatalogue.builtIn(), Teams.NONE);
  }

  private Path publish() throws IOException {
    return Path.of(step().run(out.toString()).output());
  }

  private <T> void save(ResultTable.Kind<T> kind, T result) {
    store.results(spark, kind).replace(context.parallelize(List.of(result)));
  }

  private void fill() {
    save(ResultTable.BACKTESTS, ResultExamples.BACKTEST);
    save(ResultTable.SITE_DEFAULTS, ResultExamples.SITE_ADVICE);
    save(ResultTable.SITE_EXCEPTIONS, ResultExamples.SITE_EXCEPTION);
    save(ResultTable.GRID, ResultExamples.GRID);
    store
        .runs(spark)
        .save(
            context
                .parallelize(List.of(STAGE_1, STAGE_2, PLAIN, OTHER))
                .map(run -> new StoredRun(run, "/h")));
    store
        .profiles(spark)
        .saveImported(
            context
                .parallelize(List.of(Examples.profile("a", "job_3", "plain")))
                .map(MapReduceCodecs::encode));
    store
        .recommendations(spark)
        .save(
            context
                .parallelize(
                    List.of(SMALL_GAIN, LARGE_GAIN, Examples.advice("b", "other", "v3", 3600)))
                .map(Examples::review));
    store
        .sources(spark)
        .save(
            context.parallelize(
                List.of(
                    new SourceEntry(
                        "a",
                        new FileStamp("/h", 1, 2),
                        SourceEntry.Outcome.FAILED,
                        "cut short",
                        List.of("job_1"),
                        null))));
  }

  @Test
  void eachTableHasTheSameRowsInAllThreeFormatsWithTheBestAdviceFirst(@TempDir Path plain)
      throws IOException {
    fill();
    out = plain;
    Path folder = publish();

    for (String table : TABLES) {
      Dataset<Row> parquet = spark.read().parquet(folder.resolve(table + ".parquet").toString());
      assertThat(parquet.isEmpty()).as(table).isFalse();
      Dataset<Row> json =
          spark
              .read()
              .schema(parquet.schema())
              .option("multiLine", true)
              .json(folder.resolve(table + ".json").toString());
      Dataset<Row> csv =
          spark
              .read()
              .schema(parquet.schema())
              .option("header", true)
              .option("multiLine", true)
              .option("escape", "\"")
              .csv(folder.resolve(table + ".csv").toString());
      new JavaDataFrameSuiteBase().assertDataFrameEquals(parquet, json, rows -> BoxedUnit.UNIT);
      assertThat(csv.collectAsList()).as(table).isEqualTo(parquet.collectAsList());
    }
    List<Row> changes =
        spark.read().parquet(folder.resolve("recommendations.parquet").toString()).collectAsList();
    assertThat(
            spark
                .read()
                .parquet(folder.resolve("backtests.parquet").toString())
                .schema()
                .simpleString())
        .contains("job_name:string,trials:bigint,median_error:double");
    assertThat(changes)
        .extracting(
            row -> row.getAs("family"),
            row -> row.getAs("recommended"),
            row -> row.getAs("gb_hours_saved_per_day"))
        .containsExactly(
            tuple("query", "512", 0.5),
            tuple("query", "-Xmx400m", 0.5),
            tuple("plain", "-1", 0.167));
    assertThat(Files.readAllLines(folder.resolve("backtests.csv")))
        .containsExactly(
            "cluster,family,script,job_name,trials,median_error,last_time_error,coverage",
            "a,one,query,zählen,5,0.04,0.25,0.8");
    assertThat(Files.readAllLines(folder.resolve("site_defaults.csv")))
        .containsExactly(
            "cluster,side,setting,current,recommended,gb_hours_held,gb_hours_saved,days,gb_hours_saved_per_day,jobs,exceptions,execution_engine",
            "a,map,memory,4096,1024,40,30,2,15,7,1,mapreduce");
    assertThat(Files.readAllLines(folder.resolve("site_exceptions.csv")))
        .containsExactly(
            "cluster,side,job,job_name,user,engine,setting,value,reason",
            "a,map,query,zählen,ada,HIVE,memory,4096,Too small.");
    assertThat(Files.readAllLines(folder.resolve("grid.csv")))
        .containsExactly(
            "cluster,family,script,job_name,baseline_job_id,point,settings,nodes,input_scale,seconds,seconds_low,seconds_high,gb_seconds,maps,reduces,memory_risk,reason",
            "a,one,query,zählen,job_1,1,k=1,4,2,10,9,11,50,8,3,Tight.,",
            "a,one,query,zählen,job_1,2,k=0,,0.5,,,,,,,,Impossible.");
  }

  @Test
  void theReportHasAFamilysLatest15RunsAndTheFirst5000FilesWithFailuresFirst() throws IOException {
    List<Run> runs =
        IntStream.range(0, 20)
            .mapToObj(i -> Examples.run("a", "job_" + i, "plain", 1000 * (20 - i)))
            .toList();
    store.runs(spark).save(context.parallelize(runs).map(run -> new StoredRun(run, "/h")));
    List<SourceEntry> files =
        IntStream.rangeClosed(0, 5000)
            .mapToObj(
                i ->
                    new SourceEntry(
                        "a",
                        new FileStamp("/h/%04d".formatted(i), 1, 2),
                        i == 5000 ? SourceEntry.Outcome.FAILED : SourceEntry.Outcome.INGESTED,
                        "",
                        List.of(),
                        null))
            .toList();
    store.sources(spark).save(context.parallelize(files));

    Map<String, List<JsonNode>> report = reportTables(publish());

    assertThat(report.get("runs"))
        .extracting(run -> run.get("job_id").asText())
        .containsExactlyElementsOf(
            IntStream.range(0, 15).mapToObj(i -> "job_" + (14 - i)).toList());
    assertThat(report.get("files"))
        .extracting(file -> file.get("path").asText())
        .hasSize(5000)
        .startsWith("/h/5000", "/h/0000")
        .endsWith("/h/4998");
  }

  private static Map<String, List<JsonNode>> reportTables(Path folder) throws IOException {
    String page = Files.readString(folder.resolve(PublishStep.REPORT));
    JsonNode columns =
        unpacked(StringUtils.substringBetween(page, "id=\"about\">", "<")).get("columns");
    Map<String, List<JsonNode>> tables = new HashMap<>();
    for (MatchResult shard :
        Pattern.compile("data-table=\"(\\w+)\" data-shard=\"\\d+\">([^<]*)")
            .matcher(page)
            .results()
            .toList()) {
      for (JsonNode cells : unpacked(shard.group(2))) {
        ObjectNode row = new ObjectMapper().createObjectNode();
        for (int i = 0; i < cells.size(); i++) {
          row.set(columns.get(shard.group(1)).get(i).asText(), cells.get(i));
        }
        tables.computeIfAbsent(shard.group(1), name -> new ArrayList<>()).add(row);
      }
    }
    return tables;
  }

  private static JsonNode unpacked(String text) throws IOException {
    return new ObjectMapper()
        .readTree(
            new GZIPInputStream(new ByteArrayInputStream(Base64.getMimeDecoder().decode(text))));
  }

  @Test
  void theSnapshotFindsASubjectsRunsByJobIdFamilyOrScript() throws IOException {
    fill();
    ClusterSpec declared = new ClusterSpec("a", 4, 1024, 2, null, null, null, null);
    store.meta().declare(declared);
    Path folder = publish();

    for (Object location : List.of(folder, out, store.location())) {
      assertThat(Snapshot.isPublished(location.toString())).isTrue();
      assertThat(Snapshot.open(location.toString(), MapReduceOnly.ENGINES).location())
          .isEqualTo(folder.toString());
    }
    Snapshot snapshot = Snapshot.open(folder.toString(), MapReduceOnly.ENGINES);
    for (String key : List.of("job_2", "one", "query")) {
      assertThat(snapshot.find(key)).containsExactly(STAGE_1, STAGE_2);
    }
    assertThat(snapshot.find("job_3")).containsExactly(PLAIN, OTHER);
    assertThat(snapshot.find("job_9")).isEmpty();
    assertThat(snapshot.families())
        .hasSize(4)
        .contains(new FamilyName("a", "query", "two", STAGE_2.name()));
    assertThat(snapshot.context("a").spec()).isEqualTo(declared);
    assertThat(snapshot.manifest().runs()).isEqualTo(4);
    assertThat(snapshot.manifest().families()).isEqualTo(4);
    assertThat(snapshot.manifest().units(Recommendation.Verdict.CHANGE)).isEqualTo(2);
    assertThat(snapshot.manifest().files(SourceEntry.Outcome.FAILED)).isEqualTo(1);
  }

  private JsonNode usage() throws IOException {
    return new ObjectMapper().readTree(publish().resolve("usage.json").toFile());
  }

  /** Each run has one map of 8 GB for 8 s, and a master of 2 GB for 12 s. */
  @Test
  void usageOutlivesRetentionAndARunThatComesAgainCountsOnce() throws IOException {
    long day = Duration.ofDays(1).toMillis();
    List<Run> runs =
        List.of(
            Examples.run("a", "job_1", "plain", day),
            Examples.run("a", "job_2", "plain", 50 * day));
    store
        .meta()
        .declare(
            new ClusterSpec(
                "a", 1, null, null, null, null, null, null, new DeclaredPrice(3600.0, null, null)));
    store.runs(spark).save(context.parallelize(runs).map(run -> new StoredRun(run, "/h")));
    assertThat(
            store
                .retention(spark)
                .deleteRunsOlderThan(store.heads(spark), Duration.ofDays(9), Instant.now()))
        .isOne();

    JsonNode kept = usage();
    store.runs(spark).save(context.parallelize(runs).map(run -> new StoredRun(run, "/late")));

    assertThat(kept.findValuesAsText("day")).containsExactly("1970-01-02", "1970-02-20");
    assertThat(kept.findValuesAsText("usd")).containsExactly("88.0", "88.0");
    assertThat(usage()).isEqualTo(kept);
  }

  @Test
  void anEmptyStoreGivesEmptyTablesAndEachRunANewFolder() throws IOException {
    Path first = publish();
    Path second = publish();

    assertThat(second).isNotEqualTo(first);
    assertThat(FileUtils.listFiles(first.toFile(), new String[] {"csv"}, false))
        .as("the tables that the manual describes")
        .extracting(File::getName)
        .containsExactlyInAnyOrderElementsOf(
            TableReferenceTest.TABLES.stream().map(table -> table.name() + ".csv").toList());
    assertThat(out.resolve("LATEST")).hasContent(second.getFileName().toString());
    assertThat(Files.readAllLines(first.resolve("recommendations.csv")))
        .singleElement()
        .asString()
        .startsWith("family,job_name,user,queue,setting,current,recommended,reason,version,");
    assertThat(Files.readString(first.resolve("recommendations.json")))
        .isEqualToIgnoringWhitespace("[]");
    assertThat(first)
        .isDirectoryNotContaining(file -> file.getFileName().toString().startsWith("."));
    assertThat(Snapshot.open(out.toString(), MapReduceOnly.ENGINES).find("job_1")).isEmpty();
  }

  @Test
  void onlyTheTunersFilesAreReadableToAllAndNoneIsWritable() throws IOException {
    fill();
    store.meta().saveTunerHeader(new TunerHeader(0, List.of("a"), List.of(), List.of(), List.of()));
    Files.setPosixFilePermissions(
        Files.createDirectory(out), PosixFilePermissions.fromString("rwxrwxrwx"));
    Path folder = publish();

    Map<Path, String> modes = new HashMap<>();
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file : files.toList()) {
        modes.put(file, mode(file));
      }
    }
    for (Path open : List.of(out, folder, folder.resolve("tuner"))) {
      assertThat(modes.remove(open)).as("%s", open).isEqualTo("rwxr-xr-x");
    }
    for (Path open :
        List.of(
            out.resolve("LATEST"),
            folder.resolve("tuner/header"),
            folder.resolve("tuner/advice-0"))) {
      assertThat(modes.remove(open)).as("%s", open).isEqualTo("rw-r--r--");
    }
    assertThat(modes.values()).containsOnly("rwx------", "rw-------");
  }

  @Test
  void aGroupMayBeLetRead(@TempDir Path temp) throws IOException {
    String group = Files.readAttributes(temp, PosixFileAttributes.class).group().getName();

    Path folder = Path.of(step().run(out.toString(), new Access(group, false), null).output());

    assertThat(mode(folder.resolve("runs.csv"))).isEqualTo("rw-r-----");
    assertThat(mode(folder.resolve("snapshot"))).isEqualTo("rwxr-x---");
    assertThatThrownBy(() -> Destination.check(out.toString(), new Access("no such", false)))
        .hasMessageContaining("no group no such");
  }

  @Test
  void pruningSparesWhatAUserAddedChangedOrLinked(@TempDir Path archive) throws IOException {
    Path first = publish();
    Path edited =
        Files.writeString(first.resolve("runs.csv"), "my remarks", StandardOpenOption.APPEND);
    Path added = Files.writeString(first.resolve("snapshot/values-7"), "mine");
    Path archived = archive.resolve("night");
    FileUtils.copyDirectory(first.toFile(), archived.toFile());
    Files.createSymbolicLink(out.resolve("2020-01-01T000000Z"), archived);
    Folder unfinished =
        Destination.of(out.toString(), new Configuration(), Access.OWNER).newFolder(Instant.EPOCH);
    unfinished.write("runs.csv", new byte[1]);
    unfinished.draft("runs.json").out().flush();

    Pruning pruning = step().run(out.toString(), Access.OWNER, 1).pruning();

    assertThat(pruning.folders()).containsExactly(first.toString(), unfinished.toString());
    assertThat(pruning.foreignFiles()).isEqualTo(2);
    assertThat(FileUtils.listFiles(first.toFile(), null, true))
        .containsExactlyInAnyOrder(edited.toFile(), added.toFile());
    assertThat(Path.of(unfinished.toString())).doesNotExist();
    assertThat(archived.resolve("runs.json")).exists();
  }

  @Test
  void aForeignLatestIsRefused() throws IOException {
    Path backup = Files.createDirectories(out.resolve("2026-03-02T010000Z"));
    Files.writeString(backup.resolve("CONTENTS"), "");
    for (String text : List.of("v1.2\n", "", "2026-03-02T010000Z\n")) {
      Files.writeString(out.resolve("LATEST"), text);

      assertThatThrownBy(this::publish).hasMessageContaining("LATEST that jobfit did not write");
      assertThat(out.resolve("LATEST")).content().isEqualTo(text);
    }
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  @Test
  void aFileCannotBePublishedInto(@TempDir Path temp) throws IOException {
    Path file = Files.writeString(temp.resolve("file"), "");

    assertThatThrownBy(() -> Destination.check(file.resolve("out").toString(), Access.OWNER))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(file + " is a file");
  }

  @Test
  void anExecutorThatCannotSeeTheFolderDoesNotMakeItsOwn() {
    Folder elsewhere =
        new Folder(HadoopPaths.parse(out.toString()), context.hadoopConfiguration(), Access.OWNER);

    assertThatThrownBy(
            () ->
                context
                    .parallelize(List.of("runs.csv"))
                    .foreach(name -> elsewhere.write(name, new byte[1])))
        .hasMessageContaining("An executor cannot see " + out);
    assertThat(out).doesNotExist();
  }
}
