package io.jobfit.cli;

import io.jobfit.core.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The folder that jobfit is installed in, which the launcher gives as {@code jobfit.root}. */
public final class InstallDir {
  private InstallDir() {}

  /** A file in {@code conf/}. Empty without the launcher, as under {@code spark-submit}. */
  public static Optional<Path> conf(String name) {
    return Optional.ofNullable(System.getProperty("jobfit.root"))
        .map(root -> Path.of(root, "conf", name));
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
}
