package io.jobfit.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.Closer;
import io.jobfit.core.BadInputException;
import io.jobfit.core.engine.Engines;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.TokenUtil;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * An open store, which no other batch run can open until this one is closed. It lives on the
 * driver. The tables that it hands out read and write on the executors.
 */
public final class Store implements Closeable {
  /**
   * In an embedded store's folder, from the end of a run that went well to the next one's start.
   */
  static final String CLUSTER_NAMES = "clusters";

  private final StoreLocation location;
  private final Engines engines;
  private final Clock clock;
  private final Closer closer;
  private final Connection connection;
  private @Nullable Lease lease;
  private @Nullable SparkTables tables;

  private Store(
      StoreLocation location, Engines engines, Clock clock, Closer closer, Connection connection) {
    this.engines = engines;
    this.location = location;
    this.clock = clock;
    this.closer = closer;
    this.connection = connection;
  }

  /** Creates the store if there is none. Refuses one that is in use or has a newer format. */
  public static Store open(StoreLocation location, Engines engines) throws IOException {
    return open(location, engines, Clock.systemUTC());
  }

  static Store open(StoreLocation location, Engines engines, Clock clock) throws IOException {
    Closer closer = Closer.create();
    try {
      Connection connection =
          location instanceof StoreLocation.Folder folder
              ? serve(folder, closer)
              : connect((StoreLocation.External) location);
      Store store = new Store(location, engines, clock, closer, closer.register(connection));
      store.prepare();
      return store;
    } catch (IOException | RuntimeException e) {
      try {
        closer.close();
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  private static Connection serve(StoreLocation.Folder location, Closer closer) throws IOException {
    LockedFolder folder = closer.register(LockedFolder.acquire(location.path()));
    Files.deleteIfExists(folder.path().resolve(CLUSTER_NAMES));
    closer.register(() -> dropReplacedFiles(folder));
    EmbeddedServer server = closer.register(EmbeddedServer.start(folder));
    return ConnectionFactory.createConnection(server.configuration());
  }

  /**
   * HBase keeps the files that it has replaced for some minutes, which a short run never reaches.
   */
  private static void dropReplacedFiles(LockedFolder folder) throws IOException {
    for (String name :
        List.of(HConstants.HFILE_ARCHIVE_DIRECTORY, HConstants.HREGION_OLDLOGDIR_NAME)) {
      FileUtils.deleteDirectory(folder.path().resolve("hbase").resolve(name).toFile());
    }
  }

  /** Whatever else the cluster needs, such as Kerberos, comes from its site files. */
  static Connection connect(StoreLocation.External location) throws IOException {
    Configuration conf = HBaseConfiguration.create();
    conf.set(HConstants.ZOOKEEPER_QUORUM, location.hosts());
    conf.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, location.port());
    if (!location.znode().isEmpty()) {
      conf.set(HConstants.ZOOKEEPER_ZNODE_PARENT, location.znode());
    }
    // With HBase's own patience, a wrong address would be retried for many minutes.
    Configuration impatient = new Configuration(conf);
    impatient.setInt("zookeeper.recovery.retry", 1);
    impatient.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 1);
    impatient.setLong(HConstants.ZK_SESSION_TIMEOUT, TimeUnit.SECONDS.toMillis(15));
    try (Connection probe = ConnectionFactory.createConnection(impatient);
        Admin admin = probe.getAdmin()) {
      admin.listNamespaces();
      if (User.isHBaseSecurityEnabled(conf)) {
        takeToken(probe);
      }
    } catch (IOException e) {
      throw new BadInputException(StoreFaults.whyUnopened(location, conf, e), e);
    }
    return ConnectionFactory.createConnection(conf);
  }

  /** The token outlives a ticket, and YARN hands it to the executors. */
  private static void takeToken(Connection connection) throws IOException {
    try {
      TokenUtil.addTokenIfMissing(connection, User.getCurrent());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while asking HBase for a token");
    }
  }

  private void prepare() throws IOException {
    boolean embedded = location instanceof StoreLocation.Folder;
    try (Admin admin = connection.getAdmin()) {
      if (admin.tableExists(Schema.META.table())) {
        meta().format().ifPresent(version -> StoreFormat.check(version, location.toString()));
      }
      if (!embedded) {
        Schema.createMissing(admin, List.of(Schema.META), embedded);
        lease = closer.register(Lease.acquire(connection, clock, location));
      }
      Schema.createMissing(admin, List.of(Schema.values()), embedded);
    }
    if (meta().format().isEmpty()) {
      meta().setFormat(StoreFormat.VERSION);
    }
  }

  /** Whether an earlier release wrote it, so that it needs {@link #upgrade} before any step. */
  public boolean isOutdated() throws IOException {
    return meta().format().map(Integer::parseInt).orElse(0) < StoreFormat.VERSION;
  }

  /** Brings it to this release's format. If it is cut short, it can be repeated. */
  public void upgrade(SparkSession spark) throws IOException {
    if (location instanceof StoreLocation.Folder folder) {
      StoreFormat.mark(folder.path());
    }
    new FormatUpgrade(tables(spark)).rewrite();
    try (Admin admin = connection.getAdmin()) {
      FormatUpgrade.dropFamilies(admin);
      FormatUpgrade.compact(admin, location instanceof StoreLocation.Folder);
    }
    checkHeld();
    meta().setFormat(StoreFormat.VERSION);
  }

  /**
   * Works out again, as this version of jobfit does, what is kept beside each run, and makes the
   * steps redo all their results. If it is cut short, it can be repeated.
   */
  public void adopt(SparkSession spark, String version) throws IOException {
    meta().setVersion("");
    ResultTable.forgetMemos(tables(spark));
    runs(spark).recompute();
    checkHeld();
    meta().setVersion(version);
  }

  public StoreLocation location() {
    return location;
  }

  /** Those whose runs it holds. */
  public Engines engines() {
    return engines;
  }

  public Meta meta() {
    return new Meta(connection, engines);
  }

  /** Fails if the lease on an external store has expired and another run has taken it. */
  public void checkHeld() throws IOException {
    if (lease != null) {
      lease.renew();
    }
  }

  /** Notes that a step ran to its end. Fails if another run has taken the store meanwhile. */
  public Instant completed(String step) throws IOException {
    checkHeld();
    Instant now = Instant.ofEpochMilli(clock.millis());
    meta().setCompleted(step, now);
    return now;
  }

  /** Lets {@link StoreCheck} tell its clusters without starting it. To be called last. */
  public void noteClusters() throws IOException {
    if (location instanceof StoreLocation.Folder folder) {
      Path draft = folder.path().resolve("scratch").resolve(CLUSTER_NAMES);
      Files.write(draft, meta().clusters().keySet(), CREATE, WRITE, SYNC);
      Files.move(draft, folder.path().resolve(CLUSTER_NAMES), ATOMIC_MOVE);
    }
  }

  public SourceTable sources(SparkSession spark) {
    return new SourceTable(tables(spark));
  }

  public RunTable runs(SparkSession spark) {
    return new RunTable(tables(spark));
  }

  /** Close them after use. */
  public Heads heads(SparkSession spark) {
    return heads(spark, runs(spark).count());
  }

  /** The same, given about how many runs there are. */
  public Heads heads(SparkSession spark, long runs) {
    return new Heads(spark, runs(spark), runs);
  }

  public MemoTable memos(SparkSession spark, String step) {
    return new MemoTable(tables(spark), step);
  }

  public ProfileTable profiles(SparkSession spark) {
    return new ProfileTable(tables(spark));
  }

  public HistoryScans history(SparkSession spark) {
    return new HistoryScans(tables(spark));
  }

  public ClusterNames clusterNames(SparkSession spark) {
    return new ClusterNames(tables(spark));
  }

  public ClusterEdits clusterEdits(SparkSession spark) {
    return new ClusterEdits(tables(spark), meta());
  }

  public Retention retention(SparkSession spark) {
    return new Retention(tables(spark));
  }

  public Backup backup(SparkSession spark) {
    return new Backup(this, tables(spark), JavaSparkContext.fromSparkContext(spark.sparkContext()));
  }

  public <T> ResultTable<T> results(SparkSession spark, ResultTable.Kind<T> kind) {
    return new ResultTable<>(tables(spark), kind);
  }

  public RecommendationTable recommendations(SparkSession spark) {
    return new RecommendationTable(tables(spark));
  }

  /**
   * The driver's connection, for small tables and for tests that look at raw cells. Do not close
   * it.
   */
  public Connection connection() {
    return connection;
  }

  /** For a module that has rows of its own. */
  public synchronized SparkTables tables(SparkSession spark) {
    if (tables == null || !tables.uses(spark.sparkContext())) {
      tables =
          new SparkTables(
              JavaSparkContext.fromSparkContext(spark.sparkContext()), connection, engines);
    }
    return tables;
  }

  /** Gives up the lease, or stops the embedded server and unlocks its folder. */
  @Override
  public void close() throws IOException {
    closer.close();
  }
}
