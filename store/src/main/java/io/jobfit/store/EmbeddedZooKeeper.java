package io.jobfit.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.auth.X509AuthenticationProvider;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** A ZooKeeper with one port, which speaks only TLS and only to those who hold the key. */
final class EmbeddedZooKeeper implements Closeable {
  /** A long pause for garbage must not look like a dead server. */
  static final int SESSION_MS = 600_000;

  private static final int TICK_MS = 2000;
  private static final int UNLIMITED = 0;
  private static final int DEFAULT_BACKLOG = -1;

  /** The server takes its settings only as system properties. */
  private static final Map<String, String> SERVER =
      Map.of(
          ServerCnxnFactory.ZOOKEEPER_SERVER_CNXN_FACTORY,
          NettyServerCnxnFactory.class.getName(),
          "zookeeper.authProvider.x509",
          X509AuthenticationProvider.class.getName(),
          "zookeeper.ssl.clientAuth",
          "need",
          // Its folder is wiped at each start.
          "zookeeper.forceSync",
          "no",
          "zookeeper.preAllocSize",
          "100");

  private final ServerCnxnFactory listener;
  private final FileTxnSnapLog files;

  private EmbeddedZooKeeper(ServerCnxnFactory listener, FileTxnSnapLog files) {
    this.listener = listener;
    this.files = files;
  }

  static EmbeddedZooKeeper start(String host, Path folder, Path key) throws IOException {
    SERVER.forEach(System::setProperty);
    tls(key).forEach(System::setProperty);
    FileTxnSnapLog files = new FileTxnSnapLog(folder.toFile(), folder.toFile());
    EmbeddedZooKeeper started = new EmbeddedZooKeeper(ServerCnxnFactory.createFactory(), files);
    try {
      ZooKeeperServer server = new ZooKeeperServer(files, TICK_MS, "");
      server.setMaxSessionTimeout(SESSION_MS);
      started.listener.configure(
          new InetSocketAddress(host, 0), UNLIMITED, DEFAULT_BACKLOG, /* secure= */ true);
      started.listener.startup(server);
      return started;
    } catch (InterruptedException e) {
      started.close();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while ZooKeeper started");
    } catch (IOException | RuntimeException e) {
      started.close();
      throw e;
    }
  }

  static Map<String, String> clientSettings(Path key) {
    Map<String, String> settings = new HashMap<>(tls(key));
    settings.put("zookeeper.client.secure", "true");
    settings.put("zookeeper.clientCnxnSocket", ClientCnxnSocketNetty.class.getName());
    return settings;
  }

  /** Only one certificate is trusted, so the name in it need not be checked. */
  private static Map<String, String> tls(Path key) {
    return Map.of(
        "zookeeper.ssl.keyStore.location", key.toString(),
        "zookeeper.ssl.trustStore.location", key.toString(),
        "zookeeper.ssl.hostnameVerification", "false");
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.shutdown();
    files.close();
  }
}
