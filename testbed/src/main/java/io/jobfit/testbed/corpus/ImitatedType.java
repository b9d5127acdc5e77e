package io.jobfit.testbed.corpus;

import io.jobfit.testbed.cluster.NodeSize;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * The node types that this machine can pass for. Each slows the whole node: its daemons and
 * application masters too.
 */
public enum ImitatedType {
  /** Both cores. */
  STANDARD(CorpusSite.NODE),
  /** Two vcores that together get one core's time, by a cgroup's quota. It needs root. */
  THROTTLED(CorpusSite.NODE),
  /** One core, room for one task, and no optimizing compiler. */
  SINGLE(new NodeSize(896, 1));

  @SuppressWarnings("ImmutableEnumChecker") // It is a record of two numbers.
  final NodeSize size;

  ImitatedType(NodeSize size) {
    this.size = size;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  String taskOptions() {
    return this == SINGLE ? " -XX:TieredStopAtLevel=1" : "";
  }

  String clusterFile() {
    return "name: %s\nnode_type: %s\nnodes: 1\nmemory_mb: %d\nvcores: %d\n"
        .formatted(label(), label(), size.memoryMb(), size.vcores());
  }

  /** Holds this process, and all that it starts, to the type's share of the machine. */
  Closeable impose() throws IOException {
    String pid = Long.toString(ProcessHandle.current().pid());
    if (this == THROTTLED) {
      return Cgroup.withOneCore();
    }
    if (this == STANDARD) {
      return () -> {};
    }
    String all =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("Cpus_allowed_list:"))
            .map(line -> line.replaceFirst(".*:\\s*", ""))
            .findFirst()
            .orElseThrow();
    useCores(all.replaceFirst("\\D.*", ""), pid);
    return () -> useCores(all, pid);
  }

  private static void useCores(String cores, String pid) throws IOException {
    SystemCommand.run("taskset", "--all-tasks", "--pid", "--cpu-list", cores, pid);
  }
}
