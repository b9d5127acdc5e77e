package io.jobfit.profiler.sampler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the local file system. The testbed has the guard on HDFS and in YARN's tasks. */
class GuardTest {
  @Test
  void whateverADriverTriesItsFolderEndsAsItWas(@TempDir Path temp) throws Exception {
    Path work = temp.resolve("work");
    Path part = Files.createDirectories(work.resolve("old")).resolve("part");
    Files.write(part, "yesterday".getBytes(UTF_8));
    FileTime written = Files.getLastModifiedTime(part);
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(part);
    Path log = temp.resolve("log");

    int exit =
        new ProcessBuilder(
                // Another JVM is tried with -Dtask.java=PATH.
                System.getProperty("task.java", System.getProperty("java.home") + "/bin/java"),
                "-XX:TieredStopAtLevel=1",
                "-Xverify:all",
                "-Duser.home=" + work,
                "-javaagent:" + agent(temp),
                "-cp",
                System.getProperty("java.class.path"),
                Attempts.class.getName())
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();

    List<String> lines = Files.readAllLines(log);
    assertThat(exit).as(String.join("\n", lines)).isZero();
    assertThat(lines)
        .contains("jobfit: a sample skips deleting " + part.getParent().toRealPath())
        .filteredOn(line -> line.startsWith("attempt"))
        .isNotEmpty()
        .allMatch(line -> line.matches("attempt \\d+, (goes on|refused), \\1.*"));
    try (Stream<Path> files = Files.walk(work)) {
      assertThat(files.collect(toList())).containsExactly(work, part.getParent(), part);
    }
    assertThat(part).hasContent("yesterday");
    assertThat(Files.getLastModifiedTime(part)).isEqualTo(written);
    assertThat(Files.getPosixFilePermissions(part)).isEqualTo(permissions);
  }

  private static Path agent(Path folder) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.putValue("Manifest-Version", "1.0");
    attributes.putValue("Premain-Class", Attempts.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    Path jar = folder.resolve("agent.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }
}
