package io.jobfit.store;

import com.google.common.util.concurrent.Uninterruptibles;
import io.jobfit.core.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;

/**
 * ZooKeeper, an HBase master and one region server, in this process and on loopback only. They
 * serve only those who can read the key in the store's private scratch folder.
 */
final class EmbeddedServer implements Closeable {
  private static final String LOOPBACK = "127.0.0.1";

  private static final Map<String, String> PRIVATE =
      Map.ofEntries(
          Map.entry("hbase.cluster.distributed", "false"),
          Map.entry("hbase.zookeeper.quorum", LOOPBACK),
          Map.entry("hbase.master.ipc.address", LOOPBACK),
          Map.entry("hbase.master.hostname", LOOPBACK),
          Map.entry("hbase.regionserver.ipc.address", LOOPBACK),
          Map.entry("hbase.unsafe.regionserver.hostname", LOOPBACK),
          Map.entry("hbase.master.port", "0"),
          Map.entry("hbase.regionserver.port", "0"),
          Map.entry("hbase.master.info.port", "-1"),
          Map.entry("hbase.regionserver.info.port", "-1"),
          Map.entry("hbase.use.dynamic.jars", "false"),
          Map.entry("hbase.shutdown.hook", "false"),
          Map.entry("fs.defaultFS", "file:///"));

  /** Only one certificate is trusted, so the name in it need not be checked. */
  private static final Map<String, String> MUTUAL_TLS =
      Map.of(
          "hbase.server.netty.tls.enabled", "true",
          "hbase.server.netty.tls.supportplaintext", "false",
          "hbase.server.netty.tls.client.auth.mode", "NEED",
          "hbase.server.netty.tls.verify.client.hostname", "false",
          "hbase.client.netty.tls.enabled", "true",
          "hbase.client.netty.tls.verify.server.hostname", "false",
          "hbase.client.netty.tls.handshaketimeout", "60000");

  /** HBase's defaults wait for a fleet of servers, and expect to have the heap to themselves. */
  private static final Map<String, String> SMALL_AND_QUICK =
      Map.ofEntries(
          Map.entry("hbase.wal.provider", "filesystem"),
          Map.entry("hbase.master.wait.on.regionservers.mintostart", "1"),
          Map.entry("hbase.master.wait.on.regionservers.maxtostart", "1"),
          Map.entry("hbase.master.wait.on.regionservers.interval", "50"),
          Map.entry("hbase.master.wait.on.regionservers.timeout", "100"),
          Map.entry("hbase.regionserver.msginterval", "100"),
          Map.entry("hbase.procedure.remote.dispatcher.delay.msec", "5"),
          Map.entry("hbase.assignment.dispatch.wait.msec", "5"),
          Map.entry("hbase.client.pause", "20"),
          Map.entry("hbase.client.retries.number", "30"),
          Map.entry("hbase.regionserver.handler.count", "6"),
          Map.entry("hbase.regionserver.metahandler.count", "4"),
          Map.entry("hbase.master.procedure.threads", "6"),
          Map.entry("hbase.regionserver.global.memstore.size", "0.15"),
          Map.entry("hbase.hregion.memstore.mslab.enabled", "false"),
          Map.entry("hfile.block.cache.size", "0.05"));

  private final Configuration configuration;
  private final EmbeddedZooKeeper zooKeeper;
  private final LocalHBaseCluster hbase;

  private EmbeddedServer(
      Configuration configuration, EmbeddedZooKeeper zooKeeper, LocalHBaseCluster hbase) {
    this.configuration = configuration;
    this.zooKeeper = zooKeeper;
    this.hbase = hbase;
  }

  static EmbeddedServer start(LockedFolder folder) throws IOException {
    // HBase's servers use package-private classes of Hadoop, so both need one class loader.
    if (!Objects.equals(
        HBaseConfiguration.class.getClassLoader(), Configuration.class.getClassLoader())) {
      throw new BadInputException(
          "The embedded HBase cannot start under spark-submit. Give --store hbase://HOST:PORT, or"
              + " run bin/jobfit.");
    }
    Path data = folder.path().resolve("hbase");
    // HBase may not recover from a first start that was cut short, and that holds no data yet.
    Path firstStart = folder.path().resolve("first-start");
    if (Files.exists(firstStart) || !Files.exists(data)) {
      Files.write(firstStart, new byte[0]);
      folder.sync();
      FileUtils.deleteDirectory(data.toFile());
    }
    Path scratch = folder.path().resolve("scratch");
    FileUtils.deleteDirectory(scratch.toFile());
    // The store's own folder may have been opened, to share what is published in it.
    for (Path part : List.of(data, scratch, folder.path().resolve("logs"))) {
      LockedFolder.makePrivate(Files.isDirectory(part) ? part : Files.createDirectory(part));
    }
    Path key = ProcessCertificate.writeInto(scratch);

    Configuration conf = configuration(data, scratch, key);
    EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start(LOOPBACK, scratch.resolve("zk"), key);
    try {
      conf.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, zooKeeper.port());
      LocalHBaseCluster hbase = new LocalHBaseCluster(conf, 1, 1);
      hbase.startup();
      Files.deleteIfExists(firstStart);
      folder.sync();
      return new EmbeddedServer(conf, zooKeeper, hbase);
    } catch (IOException | RuntimeException e) {
      zooKeeper.close();
      throw new IOException("HBase did not start in " + folder.path() + ": " + e.getMessage(), e);
    }
  }

  /** Leaves out the site files, which describe the user's cluster and not this one. */
  private static Configuration configuration(Path data, Path scratch, Path key) {
    Configuration conf = new Configuration(false);
    conf.setClassLoader(HBaseConfiguration.class.getClassLoader());
    conf.addResource("core-default.xml");
    conf.addResource("hbase-default.xml");
    PRIVATE.forEach(conf::set);
    MUTUAL_TLS.forEach(conf::set);
    SMALL_AND_QUICK.forEach(conf::set);
    conf.set("hbase.client.userprovider.class", EmbeddedUserProvider.class.getName());
    conf.set("hbase.rpc.tls.keystore.location", key.toString());
    conf.set("hbase.rpc.tls.truststore.location", key.toString());
    EmbeddedZooKeeper.clientSettings(key)
        .forEach((name, value) -> conf.set(HConstants.ZK_CFG_PROPERTY_PREFIX + name, value));
    conf.setInt(HConstants.ZK_SESSION_TIMEOUT, EmbeddedZooKeeper.SESSION_MS);
    conf.set("fs." + DurableFileSystem.SCHEME + ".impl", DurableFileSystem.class.getName());
    // Hadoop's paths are not percent-encoded, as a URI's would be.
    conf.set(HConstants.HBASE_DIR, DurableFileSystem.SCHEME + "://" + data);
    conf.set("hbase.tmp.dir", scratch.toString());
    conf.set("hbase.fs.tmp.dir", scratch.resolve("staging").toString());
    conf.set("hadoop.tmp.dir", scratch.resolve("hadoop").toString());
    return conf;
  }

  /** What a client needs to reach this server. */
  Configuration configuration() {
    return new Configuration(configuration);
  }

  /**
   * A server that has failed, as on a full disk, may never stop. Its log is replayed at the next
   * start.
   */
  @Override
  public void close() throws IOException {
    boolean failed =
        StoreFaults.isFull(Path.of(configuration.get("hbase.tmp.dir")))
            || hbase.getRegionServers().stream()
                .anyMatch(server -> server.getRegionServer().isAborted());
    Thread stopping =
        new Thread(
            () -> {
              hbase.shutdown();
              hbase.join();
            },
            "stop HBase");
    stopping.setDaemon(true);
    stopping.start();
    try {
      Uninterruptibles.joinUninterruptibly(stopping, failed ? 2 : 120, TimeUnit.SECONDS);
    } finally {
      zooKeeper.close();
    }
  }
}
