package io.jobfit.testbed.production;

import com.sun.tools.attach.VirtualMachine;
import io.jobfit.testbed.production.Installed.Running;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.apache.hadoop.conf.Configuration;

/**
 * HBase's own standalone server, with its ZooKeeper, in a process of its own. It demands Kerberos,
 * and lets etl use the namespace jobfit and nothing else.
 */
final class HBaseProcess implements AutoCloseable {
  /** What the manual has an administrator do. A source file, since this JVM has no HBase. */
  private static final String GRANT =
      """
      import org.apache.hadoop.hbase.*;
      import org.apache.hadoop.hbase.client.*;
      import org.apache.hadoop.hbase.security.access.*;

      class Grant {
        public static void main(String[] args) throws Exception {
          try (Connection hbase = ConnectionFactory.createConnection()) {
            Admin admin = hbase.getAdmin();
            admin.createNamespace(NamespaceDescriptor.create("jobfit").build());
            while (!admin.isTableAvailable(TableName.valueOf("hbase:acl"))) {
              Thread.sleep(100);
            }
            Permission own = Permission.newBuilder("jobfit").withActionCodes("RWCA".getBytes()).build();
            admin.grant(new UserPermission("etl", own), false);
          }
        }
      }
      """;

  private final Path folder;
  private final Kdc kdc;
  private final int port;
  private Running server;

  HBaseProcess(Path folder, Kdc kdc) throws Exception {
    this.kdc = kdc;
    this.folder = Files.createDirectories(folder);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Configuration site = new Configuration(false);
    site.set("hbase.tmp.dir", folder.toString());
    site.setInt("hbase.zookeeper.property.clientPort", port);
    site.setBoolean("hbase.unsafe.stream.capability.enforce", false);
    site.set("hbase.wal.provider", "filesystem");
    for (String role : List.of("master", "regionserver")) {
      site.setInt("hbase." + role + ".port", 0);
      site.setInt("hbase." + role + ".info.port", -1);
      site.set("hbase." + role + ".ipc.address", "127.0.0.1");
      site.set("hbase." + role + ".kerberos.principal", "hbase/localhost@" + Kdc.REALM);
      site.set("hbase." + role + ".keytab.file", kdc.keytab("hbase/localhost").toString());
    }
    String security = "org.apache.hadoop.hbase.security.";
    site.set("hbase.security.authentication", "kerberos");
    site.setBoolean("hbase.security.authorization", true);
    site.set("hbase.coprocessor.master.classes", security + "access.AccessController");
    site.setStrings(
        "hbase.coprocessor.region.classes",
        security + "access.AccessController",
        security + "token.TokenProvider");
    write(site, folder.resolve("hbase-site.xml"));
    Configuration core = new Configuration(false);
    core.set("hadoop.security.authentication", "kerberos");
    write(core, folder.resolve("core-site.xml"));
    start();
    Installed.java(
            kdc.withTicket("hbase/localhost", Duration.ofHours(1)),
            List.of(folder),
            kdc.javaOption(),
            Files.writeString(folder.resolve("Grant.java"), GRANT))
        .printed();
  }

  /** Without the address, which jobfit must take from {@code --store}. */
  void writeClientSettings(Path siteFolder) throws IOException {
    Configuration site = new Configuration(false);
    site.set("hbase.security.authentication", "kerberos");
    site.set("hbase.master.kerberos.principal", "hbase/localhost@" + Kdc.REALM);
    site.set("hbase.regionserver.kerberos.principal", "hbase/localhost@" + Kdc.REALM);
    write(site, siteFolder.resolve("hbase-site.xml"));
  }

  private static void write(Configuration site, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
  }

  String address() {
    return "hbase://localhost:" + port;
  }

  /** From the server's metrics, since HBase's client must stay off the containers' class path. */
  @SuppressWarnings("BanJNDI") // The address is that of this test's own process.
  Map<String, Long> writesByRegion() throws Exception {
    VirtualMachine jvm = VirtualMachine.attach(Long.toString(server.process().pid()));
    Map<String, Long> writes = new TreeMap<>();
    try (JMXConnector connector =
        JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()))) {
      MBeanServerConnection beans = connector.getMBeanServerConnection();
      ObjectName regions = new ObjectName("Hadoop:service=HBase,name=RegionServer,sub=Regions");
      for (MBeanAttributeInfo metric : beans.getMBeanInfo(regions).getAttributes()) {
        if (metric.getName().matches("Namespace_jobfit_.*_writeRequestCount")) {
          writes.put(metric.getName(), (Long) beans.getAttribute(regions, metric.getName()));
        }
      }
    } finally {
      jvm.detach();
    }
    return writes;
  }

  /** ZooKeeper's data stays, since the keys of HBase's tokens are there. */
  void start() throws Exception {
    server =
        Installed.java(
            kdc.withoutTicket(),
            List.of(folder),
            kdc.javaOption(),
            "-Djobfit.log.stderr=info",
            "org.apache.hadoop.hbase.master.HMaster",
            "start");
    server.awaitLog("Master has completed initialization");
  }

  @Override
  public void close() throws InterruptedException {
    server.process().destroyForcibly().waitFor();
  }
}
