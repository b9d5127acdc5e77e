package io.jobfit.testbed.cluster;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * The cluster's settings. Daemons and clients get the same ones, so a job's saved conf tells the
 * truth about the cluster, and names the site file that each setting came from.
 */
final class SiteFiles {
  static final String DONE_FOLDER = "/mr-history/done";

  /** Short tasks on few cores finish sooner without the optimizing compiler and GC threads. */
  static final List<String> JVM_OPTIONS =
      List.of(
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Djava.net.preferIPv4Stack=true");

  /** Known only once the daemons have chosen their ports. */
  private static final List<String> ADDRESSES =
      List.of(
          "fs.defaultFS",
          "yarn.resourcemanager.address",
          "yarn.resourcemanager.scheduler.address",
          "yarn.resourcemanager.webapp.address",
          "mapreduce.jobhistory.address",
          "mapreduce.jobhistory.webapp.address");

  private final Map<String, String> settings = new TreeMap<>();

  SiteFiles(NodeSize node) {
    set("dfs.replication", 1);
    set("dfs.permissions.enabled", false);

    // Hands the client's classpath to the containers, in place of a Hadoop installation.
    set("yarn.is.minicluster", true);
    set("yarn.nodemanager.resource.memory-mb", node.memoryMb());
    set("yarn.nodemanager.resource.cpu-vcores", node.vcores());
    set("yarn.scheduler.minimum-allocation-mb", NodeSize.MINIMUM_ALLOCATION_MB);
    set("yarn.scheduler.maximum-allocation-mb", node.memoryMb());
    set("yarn.scheduler.maximum-allocation-vcores", node.vcores());
    set("yarn.nodemanager.pmem-check-enabled", false);
    set("yarn.nodemanager.vmem-check-enabled", false);
    set("yarn.nodemanager.disk-health-checker.enable", false);

    String jvmOptions = String.join(" ", JVM_OPTIONS);
    set("mapreduce.framework.name", "yarn");
    set("yarn.app.mapreduce.am.resource.mb", NodeSize.APPLICATION_MASTER_MB);
    set("yarn.app.mapreduce.am.command-opts", "-Xmx410m");
    set("yarn.app.mapreduce.am.admin-command-opts", jvmOptions);
    set("mapreduce.admin.map.child.java.opts", jvmOptions);
    set("mapreduce.admin.reduce.child.java.opts", jvmOptions);
    set("mapreduce.map.memory.mb", NodeSize.DEFAULT_TASK_MB);
    set("mapreduce.reduce.memory.mb", NodeSize.DEFAULT_TASK_MB);
    // On one node a second attempt could only take a core from the first.
    set("mapreduce.map.speculative", false);
    set("mapreduce.reduce.speculative", false);
    set("mapreduce.client.completion.pollinterval", 250);
    set("mapreduce.jobhistory.done-dir", DONE_FOLDER);
    set("mapreduce.jobhistory.intermediate-done-dir", "/mr-history/tmp");
    set("mapreduce.jobhistory.move.interval-ms", 500);
  }

  void set(String key, Object value) {
    settings.put(key, value.toString());
  }

  void applyTo(Configuration conf) {
    settings.forEach(conf::set);
  }

  /** Writes all four files: with one missing, jobs silently fall back to the local runner. */
  void write(Path folder, Configuration running) throws IOException {
    Map<String, String> all = new TreeMap<>(settings);
    ADDRESSES.forEach(key -> all.put(key, running.get(key)));
    Map<String, Configuration> files = new TreeMap<>();
    all.forEach(
        (key, value) ->
            files.computeIfAbsent(fileOf(key), name -> new Configuration(false)).set(key, value));
    Files.createDirectories(folder);
    for (Map.Entry<String, Configuration> file : files.entrySet()) {
      StringWriter xml = new StringWriter();
      file.getValue().writeXml(xml);
      // Left in, this would make every job's conf say that the job set the value itself.
      Files.writeString(
          folder.resolve(file.getKey()),
          xml.toString().replace("<source>programmatically</source>", ""));
    }
  }

  private static String fileOf(String key) {
    if (key.startsWith("mapreduce.") || key.startsWith("yarn.app.mapreduce.")) {
      return "mapred-site.xml";
    }
    if (key.startsWith("yarn.")) {
      return "yarn-site.xml";
    }
    return key.startsWith("dfs.") ? "hdfs-site.xml" : "core-site.xml";
  }
}
