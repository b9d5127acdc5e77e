package io.jobfit.testbed;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileSystem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Runs a jar on a fresh cluster, as 'hadoop jar' would, and keeps its jobs' history.",
    footer =
        "%nExample: bin/testbed run --put books --get counts my.jar org.example.WordCount books"
            + " counts")
final class RunCommand implements Callable<Integer> {
  private static final String USER = "hadoop";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the history goes. Default: ${DEFAULT-VALUE}.")
  Path out = Path.of("history");

  @Option(
      names = "--put",
      paramLabel = "PATH",
      description = "Copy a local file or folder to the HDFS home folder first.")
  List<Path> uploads = new ArrayList<>();

  @Option(
      names = "--get",
      paramLabel = "PATH",
      description = "Copy this from HDFS to the current folder if the jar succeeds.")
  List<String> downloads = new ArrayList<>();

  @Option(
      names = "--memory-mb",
      paramLabel = "MB",
      description = "The node's memory. Default: ${DEFAULT-VALUE}.")
  int memoryMb = NodeSize.TWO_CORES.memoryMb();

  @Parameters(index = "0", paramLabel = "JAR", description = "The job's jar.")
  Path jar = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "ARG",
      description = "The main class, unless the jar names one, and its arguments.")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkLocalFiles();
    NodeSize node = new NodeSize(memoryMb, NodeSize.TWO_CORES.vcores());
    try (LocalCluster cluster = LocalCluster.start(node)) {
      FileSystem hdfs = cluster.fileSystem();
      hdfs.mkdirs(inHome("."));
      for (Path upload : uploads) {
        hdfs.copyFromLocalFile(local(upload), inHome("."));
      }
      int exitCode = cluster.hadoopJar(USER, jar, arguments).inheritIO().start().waitFor();
      cluster.saveNewHistory(out).forEach(System.out::println);
      if (exitCode == 0) {
        for (String download : downloads) {
          hdfs.copyToLocalFile(false, inHome(download), local(destination(download)), true);
        }
      }
      return exitCode;
    }
  }

  private void checkLocalFiles() throws IOException {
    if (!Files.isRegularFile(jar)) {
      throw new FileNotFoundException("There is no jar at " + jar);
    }
    for (Path upload : uploads) {
      if (!Files.exists(upload)) {
        throw new FileNotFoundException("There is nothing to put at " + upload);
      }
    }
    for (String download : downloads) {
      if (Files.exists(destination(download))) {
        throw new IOException(
            "--get would overwrite " + destination(download) + ". Move it away first.");
      }
    }
  }

  private static Path destination(String download) {
    return Path.of(inHome(download).getName());
  }

  private static org.apache.hadoop.fs.Path inHome(String path) {
    return new org.apache.hadoop.fs.Path("/user/" + USER, path);
  }

  private static org.apache.hadoop.fs.Path local(Path path) {
    return new org.apache.hadoop.fs.Path(path.toAbsolutePath().normalize().toFile().toURI());
  }
}
