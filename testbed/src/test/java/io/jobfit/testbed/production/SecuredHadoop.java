package io.jobfit.testbed.production;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.production.Installed.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/** HDFS and YARN, which demand Kerberos and check permissions. The user etl runs jobfit. */
final class SecuredHadoop implements AutoCloseable {
  private final Kdc kdc;
  private final Map<String, String> settings = new HashMap<>();
  private final LocalCluster cluster;

  SecuredHadoop(Kdc kdc) throws Exception {
    this.kdc = kdc;
    String keytab = kdc.keytab("hadoop/localhost").toString();
    String principal = "hadoop/localhost@" + Kdc.REALM;
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(daemon + ".kerberos.principal", principal);
      settings.put(daemon + ".keytab.file", keytab);
    }
    for (String daemon :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      settings.put(daemon + ".principal", principal);
      settings.put(daemon + ".keytab", keytab);
    }
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put("dfs.permissions.enabled", "true");
    settings.put("dfs.block.access.token.enable", "true");

    settings.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + Kdc.REALM);
    settings.put("dfs.web.authentication.kerberos.keytab", kdc.keytab("HTTP/localhost").toString());
    // Otherwise a DataNode demands a privileged port, or HTTPS.
    settings.put("ignore.secure.ports.for.testing", "true");
    // Tickets last seconds here, and only a new connection needs one.
    settings.put("hadoop.kerberos.min.seconds.before.relogin", "1");
    settings.put("ipc.client.connection.maxidletime", "1000");
    // Closing a file would otherwise often wait for 400 ms.
    settings.put("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "10");
    settings.put("dfs.client.block.write.locateFollowingBlock.retries", "12");
    settings.put("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "200");

    UserGroupInformation.setConfiguration(configuration());
    cluster = LocalCluster.start(new NodeSize(8192, 2), settings);
    for (String own : List.of("/user/etl", "/jobfit")) {
      fileSystem().mkdirs(new org.apache.hadoop.fs.Path(own));
      fileSystem().setOwner(new org.apache.hadoop.fs.Path(own), "etl", null);
    }
  }

  /** For a further daemon. */
  Configuration configuration() {
    Configuration conf = new Configuration();
    settings.forEach(conf::set);
    return conf;
  }

  /** As its superuser. */
  FileSystem fileSystem() throws IOException {
    return cluster.fileSystem();
  }

  Path siteFolder() {
    return cluster.siteFolder();
  }

  /** Copies the sample to a folder that only etl may read, and returns its address. */
  static String addHistory(FileSystem hdfs) throws Exception {
    var history = hdfs.makeQualified(new org.apache.hadoop.fs.Path("/history"));
    hdfs.copyFromLocalFile(new org.apache.hadoop.fs.Path(Installed.sample().toUri()), history);
    hdfs.setOwner(history, "etl", "hadoop");
    hdfs.setPermission(history, FsPermission.valueOf("drwxrwx---"));
    return history.toString();
  }

  /** Copies what was published to a local folder, and returns its latest. */
  Path download(String out, Path folder) throws IOException {
    fileSystem()
        .copyToLocalFile(
            false,
            new org.apache.hadoop.fs.Path(out),
            new org.apache.hadoop.fs.Path(folder.toUri()),
            true);
    return Installed.latest(folder);
  }

  /** Starts one of the archive's programs, with this cluster's site files. */
  Running start(Map<String, String> login, String program, Object... arguments) throws Exception {
    Map<String, String> environment = new HashMap<>(login);
    environment.put("JOBFIT_CLASSPATH", siteFolder().toString());
    environment.put("HADOOP_CONF_DIR", siteFolder().toString());
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    return Installed.program(environment, program, arguments);
  }

  /** What the tuner says as etl submits the sample's job sessionize. */
  String tunerSays(String advice) throws Exception {
    Running client =
        Installed.java(
            kdc.withTicket("etl", Duration.ofHours(1)),
            List.of(
                siteFolder(),
                Installed.home().resolve("on-cluster/jobfit-tuner.jar"),
                Path.of(
                    SessionizeClient.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())),
            kdc.javaOption(),
            SessionizeClient.class.getName(),
            advice);
    client.printed();
    return client.log();
  }

  @Override
  public void close() {
    cluster.close();
  }
}
