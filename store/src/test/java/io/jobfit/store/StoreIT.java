package io.jobfit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The external store in these tests is the fixture's server, reached through its ZooKeeper. */
@ExtendWith(StoreExtension.class)
class StoreIT {
  private final Store embedded;
  private final StoreLocation external;

  @TempDir Path folder;

  StoreIT(Store embedded) {
    this.embedded = embedded;
    String port = embedded.connection().getConfiguration().get(HConstants.ZOOKEEPER_CLIENT_PORT);
    this.external = StoreLocation.parse("hbase://127.0.0.1:" + port);
  }

  @Test
  void aFolderThatIsInUseIsRefused() {
    assertThatThrownBy(() -> Store.open(embedded.location(), MapReduceOnly.ENGINES))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("in use by another jobfit run");
  }

  @Test
  void aNewFolderIsPrivateAndCanBeLockedAgainOnceItIsFree() throws IOException {
    Path store = folder.resolve("new/store");
    LockedFolder.acquire(store).close();
    LockedFolder.acquire(store).close();

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store)))
        .isEqualTo("rwx------");
  }

  @Test
  void aFolderWithANewerFormatIsRefusedUntouched() throws IOException {
    Files.writeString(folder.resolve("FORMAT"), "jobfit store format 99\n");

    assertThatThrownBy(() -> Store.open(new StoreLocation.Folder(folder), MapReduceOnly.ENGINES))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("format 99");
    assertThat(names(folder)).containsExactly("FORMAT");
    assertThat(folder.resolve("FORMAT")).hasContent("jobfit store format 99");
  }

  @Test
  void aFolderOfOtherFilesIsRefusedUntouched() throws IOException {
    Files.writeString(folder.resolve("thesis.tex"), "mine");

    assertThatThrownBy(() -> Store.open(new StoreLocation.Folder(folder), MapReduceOnly.ENGINES))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("neither a jobfit store nor an empty folder");
    assertThat(names(folder)).containsExactly("thesis.tex");
  }

  @Test
  void anExternalStoreServesSparkAndIsHeldByOneRunAtATime(
      SparkSession spark, JavaSparkContext context) throws IOException {
    try (Store store = Store.open(external, MapReduceOnly.ENGINES)) {
      store
          .runs(spark)
          .save(
              context.parallelize(
                  List.of(new StoredRun(Examples.run("a", "job_1", "f", 1), "/h"))));
      assertThatThrownBy(() -> Store.open(external, MapReduceOnly.ENGINES))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("in use by another jobfit run");
    }
    try (Store store = Store.open(external, MapReduceOnly.ENGINES)) {
      assertThat(store.runs(spark).count()).isEqualTo(1);
    }
  }

  @Test
  void anExpiredLeaseIsTakenOverAndItsOldHolderCompletesNothing() throws IOException {
    Clock later = Clock.offset(Clock.systemUTC(), Lease.TERM.plusSeconds(1));
    Store stalled = Store.open(external, MapReduceOnly.ENGINES);
    try (Store next = Store.open(external, MapReduceOnly.ENGINES, later)) {
      assertThatThrownBy(() -> stalled.completed("sweep"))
          .hasMessageContaining("another run has taken it");
      stalled.close();

      next.completed("ingest");
      assertThat(next.meta().completedSteps()).containsOnlyKeys("ingest");
    }
  }

  @Test
  void aMissingTableIsCreatedUnlessTheFormatIsNewer() throws IOException {
    try (Admin admin = embedded.connection().getAdmin()) {
      admin.disableTable(Schema.MODELS.table());
      admin.deleteTable(Schema.MODELS.table());
      embedded.meta().setFormat(99);
      assertThatThrownBy(() -> Store.open(external, MapReduceOnly.ENGINES))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("format 99");
      assertThat(embedded.meta().format()).contains("99");
      assertThat(admin.tableExists(Schema.MODELS.table())).isFalse();

      embedded.meta().setFormat(StoreFormat.VERSION);
      Store.open(external, MapReduceOnly.ENGINES).close();
      assertThat(admin.tableExists(Schema.MODELS.table())).isTrue();
    }
  }

  @Test
  void aZooKeeperWithoutHBaseAtThatNodeIsNamed() {
    assertThatThrownBy(
            () -> Store.open(StoreLocation.parse(external + "/elsewhere"), MapReduceOnly.ENGINES))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("No HBase answers at " + external + "/elsewhere");
  }

  @Test
  void declaringOneClusterKeepsWhatWasDeclaredOfAnother() throws IOException {
    ClusterSpec a = new ClusterSpec("a", 4, 1024, 2, null, null, null, null);
    embedded.meta().declare(a);
    embedded.meta().declare(new ClusterSpec("ab", 9, 2048, 2, null, null, null, null));

    assertThat(embedded.meta().clusters()).containsOnlyKeys("a", "ab");
    assertThat(embedded.meta().clusters().get("a").spec()).isEqualTo(a);
  }

  @Test
  void aQuorumMayHaveSeveralHostsAndANode() {
    assertThat(StoreLocation.parse("hbase://zk1,zk2:2181/hbase-secure"))
        .isEqualTo(new StoreLocation.External("zk1,zk2", 2181, "/hbase-secure"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "hbase://", "hbase://zk", "hbase://zk:x", "hbase://:1", "hdfs://nn/store"})
  void aMalformedLocationIsRefused(String text) {
    assertThatThrownBy(() -> StoreLocation.parse(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("hbase://HOST:PORT");
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
