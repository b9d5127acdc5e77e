package io.jobfit.cli;

import io.jobfit.core.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** The folder that jobfit is installed in, which the launcher gives as {@code jobfit.root}. */
public final class InstallDir {
  private InstallDir() {}

  /** A file in {@code conf/}. Empty without the launcher, as under {@code spark-submit}. */
  public static Optional<Path> conf(String name) {
    return Optional.ofNullable(System.getProperty("jobfit.root"))
        .map(root -> Path.of(root, "conf", name));
  }

  /** Where the launcher looks for the jars of connectors. */
  public static Path connectors() {
    return Path.of(System.getProperty("jobfit.connectors", "connectors")).toAbsolutePath();
  }

  /** The profiler's archive, for the nodes. */
  public static Path profilerArchive() {
    return onCluster("profiler", "jobfit-profiler.zip");
  }

  /** The sampler's jar, for a job's driver. */
  public static Path samplerJar() {
    return onCluster("profiler", "jobfit-profiler-sampler.jar");
  }

  /** The jar of the training benchmarks. */
  public static Path workloadsJar() {
    return onCluster("workloads", "jobfit-workloads.jar");
  }

  private static Path onCluster(String module, String name) {
    Path folder = Path.of(System.getProperty("jobfit.root", "."), "on-cluster");
    Path file =
        folder.resolve(
            Files.isDirectory(folder.resolve(module))
                ? Path.of(module, "target", name)
                : Path.of(name));
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          file + " is missing. Build it with: mvn -pl on-cluster/" + module + " -am package");
    }
    return file.toAbsolutePath().normalize();
  }

  /** The version of jobfit that is installed, which Maven writes into the jar. */
  public static String version() throws IOException {
    Properties built = new Properties();
    try (InputStream in =
        InstallDir.class.getResourceAsStream(
            "/META-INF/maven/io.jobfit/jobfit-cli/pom.properties")) {
      if (in != null) {
        built.load(in);
      }
    }
    return built.getProperty("version", "(not packaged)");
  }

  /** The version with a checksum of jobfit's jars, since builds of one version differ. */
  public static String build() throws IOException {
    Set<Long> checksums = new HashSet<>();
    for (URL code :
        Collections.list(InstallDir.class.getClassLoader().getResources("io/jobfit/"))) {
      if (code.openConnection() instanceof JarURLConnection jar) {
        jar.getJarFile().stream().forEach(entry -> checksums.add(entry.getCrc()));
      }
    }
    return version() + "+" + Long.toHexString(checksums.stream().mapToLong(Long::longValue).sum());
  }
}
