package io.jobfit.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RpcConnectionRegistry;
import org.apache.hadoop.hbase.zookeeper.ReadOnlyZKClient;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.network.TransportContext;
import org.apache.spark.network.client.TransportClientBootstrap;
import org.apache.spark.network.netty.SparkTransportConf;
import org.apache.spark.network.sasl.SaslClientBootstrap;
import org.apache.spark.network.server.NoOpRpcHandler;
import org.apache.spark.network.shuffle.protocol.OpenBlocks;
import org.apache.spark.network.util.TransportConf;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv$;
import scala.Option;

/**
 * The stock clients of ZooKeeper, HBase and Spark, in a process of their own. Standard input has
 * each service's port, the folders to list, and each visit's key file and secret. The visit "plain"
 * uses no TLS. A line is printed for each attempt.
 */
final class Visitor {
  private static final String HOST = "127.0.0.1";

  private final boolean tls;

  /** Empty for no client certificate. */
  private final String key;

  /** The servers' certificate, which is no secret. */
  private final String trusted;

  /** Empty for no authentication. */
  private final String secret;

  private Visitor(boolean tls, String key, String trusted, String secret) {
    this.tls = tls;
    this.key = key;
    this.trusted = trusted;
    this.secret = secret;
  }

  public static void main(String[] visits) throws IOException {
    Properties given = new Properties();
    given.load(System.in);
    for (String visit : visits) {
      Visitor visitor =
          new Visitor(
              !visit.equals("plain"),
              given.getProperty(visit + ".key", ""),
              given.getProperty("trusted"),
              given.getProperty(visit + ".secret", ""));
      for (String service : given.getProperty("services").split(",", -1)) {
        int port = Integer.parseInt(given.getProperty(service));
        report(visit + " " + service, () -> visitor.call(service, port));
      }
    }
    for (String folder : given.getProperty("folders").split("\n", -1)) {
      report("read " + folder, () -> Files.newDirectoryStream(Path.of(folder)));
    }
    System.exit(0);
  }

  private static void report(String what, Callable<?> attempt) {
    try {
      attempt.call();
      System.out.println("admitted: " + what);
    } catch (Exception refused) {
      System.out.println("refused: " + what + ": " + refused);
    }
  }

  private Object call(String service, int port) throws Exception {
    return switch (service) {
      case "zookeeper" -> readZooKeeper(port);
      case "master", "regionserver" -> askHBaseForItsId(port);
      case "driver" -> findSparkEndpoint(port);
      case "blocks" -> openSparkBlocks(port);
      default -> throw new AssertionError(service);
    };
  }

  private Object readZooKeeper(int port) throws Exception {
    Configuration conf = new Configuration(false);
    conf.set("hbase.zookeeper.quorum", HOST + ":" + port);
    conf.setInt("zookeeper.recovery.retry", 0);
    String client = "hbase.zookeeper.property.zookeeper.";
    conf.set(client + "clientCnxnSocket", "org.apache.zookeeper.ClientCnxnSocketNetty");
    conf.setBoolean(client + "client.secure", tls);
    conf.setBoolean(client + "ssl.hostnameVerification", false);
    conf.set(client + "ssl.keyStore.location", key);
    conf.set(client + "ssl.trustStore.location", trusted);
    try (ReadOnlyZKClient reader = new ReadOnlyZKClient(conf, null)) {
      return reader.list("/hbase").get();
    }
  }

  /** Straight at the server, so that ZooKeeper's refusal cannot hide an open port. */
  private Object askHBaseForItsId(int port) throws IOException {
    Configuration conf = new Configuration(false);
    conf.set("hbase.client.registry.impl", RpcConnectionRegistry.class.getName());
    conf.set(RpcConnectionRegistry.BOOTSTRAP_NODES, HOST + ":" + port);
    conf.setBoolean("hbase.use.dynamic.jars", false);
    conf.setBoolean("hbase.client.netty.tls.enabled", tls);
    conf.setBoolean("hbase.client.netty.tls.verify.server.hostname", false);
    conf.set("hbase.rpc.tls.keystore.location", key);
    conf.set("hbase.rpc.tls.truststore.location", trusted);
    return ConnectionFactory.createAsyncConnection(conf).join();
  }

  private Object findSparkEndpoint(int port) {
    return RpcEnv$.MODULE$
        .create("visitor", HOST, 0, sparkConf(), security(), true)
        .setupEndpointRef(new RpcAddress(HOST, port), "HeartbeatReceiver");
  }

  private Object openSparkBlocks(int port) throws Exception {
    TransportConf conf =
        SparkTransportConf.fromSparkConf(sparkConf(), "shuffle", 1, Option.empty());
    List<TransportClientBootstrap> login =
        secret.isEmpty() ? List.of() : List.of(new SaslClientBootstrap(conf, "app", security()));
    return new TransportContext(conf, new NoOpRpcHandler())
        .createClientFactory(login)
        .createClient(HOST, port)
        .sendRpcSync(new OpenBlocks("app", "driver", new String[0]).toByteBuffer(), 60_000);
  }

  private SparkConf sparkConf() {
    return new SparkConf(false)
        .set("spark.authenticate", String.valueOf(!secret.isEmpty()))
        .set("spark.authenticate.secret", secret);
  }

  private SecurityManager security() {
    return new SecurityManager(
        sparkConf(), Option.empty(), SecurityManager.$lessinit$greater$default$3());
  }
}
