package io.jobfit.testbed.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.ShuffleHandler;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.util.RunJar;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.ContainerManagerImpl;

/**
 * A one-node Hadoop cluster: HDFS, YARN and a job history server in this JVM, and a JVM for each
 * client, application master and task. Start one at a time in a JVM.
 */
public final class LocalCluster implements AutoCloseable {
  private static final List<String> QUEUES = List.of("default", "etl", "analytics", "adhoc");

  private final Path scratch;
  private final MiniDFSCluster hdfs;
  private final MiniMRYarnCluster yarn;
  private final DoneFolder done;

  private LocalCluster(Path scratch, MiniDFSCluster hdfs) throws IOException {
    this.scratch = scratch;
    this.hdfs = hdfs;
    this.yarn = new MiniMRYarnCluster("yarn", 1);
    this.done = new DoneFolder(hdfs.getFileSystem());
  }

  /** Starts an empty cluster in a temporary folder, which {@link #close} deletes. */
  public static LocalCluster start(NodeSize node) throws IOException {
    return start(node, Map.of());
  }

  /** Starts a cluster whose site files hold {@code siteSettings} over the testbed's own. */
  public static LocalCluster start(NodeSize node, Map<String, String> siteSettings)
      throws IOException {
    return start(node, siteSettings, Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** The same, with all of its files under this folder. */
  public static LocalCluster start(NodeSize node, Map<String, String> siteSettings, Path disk)
      throws IOException {
    Path scratch = Files.createTempDirectory(disk, "jobfit-testbed-");
    // The mini clusters take their folder from this property alone.
    System.setProperty("test.build.data", scratch.toString());
    SiteFiles site = new SiteFiles(node);
    siteSettings.forEach(site::set);
    Configuration conf = daemonSettings(node, scratch);
    site.applyTo(conf);

    LocalCluster cluster = new LocalCluster(scratch, new MiniDFSCluster.Builder(conf).build());
    try {
      conf.set("fs.defaultFS", cluster.fileSystem().getUri().toString());
      cluster.yarn.init(conf);
      cluster.yarn.start();
      site.write(cluster.siteFolder(), cluster.yarn.getConfig());
      return cluster;
    } catch (IOException | RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  private static Configuration daemonSettings(NodeSize node, Path scratch) {
    Configuration conf = new JobConf();
    conf.set("hadoop.tmp.dir", scratch.resolve("tmp").toString());
    conf.set("yarn.nodemanager.admin-env", "JAVA_HOME=" + System.getProperty("java.home"));
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", node.memoryMb());
    conf.set("mapreduce.jobhistory.admin.address", "localhost:0");
    conf.setInt("yarn.nodemanager.process-kill-wait.ms", 500);
    String capacity = "yarn.scheduler.capacity.";
    conf.set(capacity + "maximum-am-resource-percent", "1");
    conf.set(capacity + "root.queues", String.join(",", QUEUES));
    for (String queue : QUEUES) {
      // Equal shares, and any one job may grow to the whole node.
      conf.setInt(capacity + "root." + queue + ".capacity", 100 / QUEUES.size());
      conf.setInt(capacity + "root." + queue + ".user-limit-factor", 100);
    }
    return conf;
  }

  /** The cluster's HDFS. */
  public FileSystem fileSystem() throws IOException {
    return hdfs.getFileSystem();
  }

  /** The port from which reducers fetch. */
  public int shufflePort() throws IOException {
    var containers =
        (ContainerManagerImpl) yarn.getNodeManager(0).getNMContext().getContainerManager();
    return ShuffleHandler.deserializeMetaData(
        containers.getAuxServiceMetaData().get(ShuffleHandler.MAPREDUCE_SHUFFLE_SERVICEID));
  }

  /** The folder of the four site files: a client's {@code HADOOP_CONF_DIR}. */
  public Path siteFolder() {
    return scratch.resolve("conf");
  }

  /** Prepares what {@code hadoop jar JAR ARGUMENTS...} would run. */
  public ProcessBuilder hadoopJar(String user, Path jar, List<String> arguments) {
    List<String> all = new ArrayList<>(List.of(jar.toAbsolutePath().toString()));
    all.addAll(arguments);
    return client(user, List.of(), RunJar.class.getName(), all);
  }

  /**
   * Prepares a client JVM that submits to this cluster as {@code user}. Its classpath, which its
   * tasks inherit, is the site files, this JVM's classpath and then {@code libraries}.
   */
  public ProcessBuilder client(
      String user, List<Path> libraries, String mainClass, List<String> arguments) {
    List<String> classpath = new ArrayList<>();
    classpath.add(siteFolder().toString());
    classpath.add(System.getProperty("java.class.path"));
    libraries.forEach(library -> classpath.add(library.toAbsolutePath().toString()));

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(SiteFiles.JVM_OPTIONS);
    command.add("-Duser.name=" + user);
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classpath), mainClass));
    command.addAll(arguments);
    ProcessBuilder client = new ProcessBuilder(command);
    client.environment().put("HADOOP_USER_NAME", user);
    return client;
  }

  /**
   * Waits for the history of each job submitted since the last call, and copies it with its conf to
   * {@code folder}, in the history server's own layout.
   *
   * @return the new history files, in order of submission
   */
  public List<Path> saveNewHistory(Path folder) throws IOException, InterruptedException {
    return saveNewHistory(jobIds(), folder);
  }

  /** As {@link #saveNewHistory(Path)}, for these jobs alone, while others may still be running. */
  public List<Path> saveNewHistory(List<String> jobIds, Path folder)
      throws IOException, InterruptedException {
    return done.saveNew(jobIds, folder);
  }

  /** Waits until every application's master has left, and so has closed its logs. */
  public void awaitNoContainers() throws IOException, InterruptedException {
    var metrics = yarn.getResourceManager().getResourceScheduler().getRootQueueMetrics();
    for (int tenths = 0; metrics.getAllocatedContainers() > 0; tenths++) {
      if (tenths == 600) {
        throw new IOException("Containers are still running after a minute.");
      }
      Thread.sleep(100);
    }
  }

  /** Every job that was submitted, in that order. */
  public List<String> jobIds() {
    return yarn.getResourceManager().getRMContext().getRMApps().keySet().stream()
        .sorted()
        .map(application -> TypeConverter.fromYarn(application).toString())
        .toList();
  }

  /** From 0 to 1, as YARN shows it. A job with reducers is at one half when its maps are done. */
  public float progress(String jobId) {
    var id = TypeConverter.toYarn(JobID.forName(jobId)).getAppId();
    var application = yarn.getResourceManager().getRMContext().getRMApps().get(id);
    if (application == null) {
      throw new IllegalArgumentException(jobId + " was not submitted to this cluster.");
    }
    return application.getProgress();
  }

  @Override
  public void close() {
    try {
      yarn.stop();
    } finally {
      hdfs.shutdown();
      FileUtil.fullyDelete(scratch.toFile());
    }
  }
}
