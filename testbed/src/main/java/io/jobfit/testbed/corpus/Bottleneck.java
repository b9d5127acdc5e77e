package io.jobfit.testbed.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** What a recording makes the scarcest thing on its node. Each needs root. */
public enum Bottleneck {
  /** The node's one disk writes 12 MB a second. Reads come from the page cache. */
  DISK,
  /** The shuffle crosses a link of 4 MB a second. HDFS does not, as if every block were local. */
  NETWORK,
  /** Two vcores together get one core's time. */
  CPU;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Makes this empty folder the node's disk. */
  Closeable mount(Path folder) throws IOException {
    if (this != DISK) {
      return () -> {};
    }
    // Only writes that wait for the device are throttled, and only its rate should hold them up.
    Path image = Files.createTempFile(Path.of("/dev/shm"), "jobfit-disk-", ".img");
    try {
      SystemCommand.run("mkfs.ext4", "-q", "-O", "^has_journal", image.toString(), "3G");
      SystemCommand.run("mount", "-o", "loop,sync,nobarrier", image.toString(), folder.toString());
    } finally {
      Files.delete(image);
    }
    return () -> SystemCommand.run("umount", "--lazy", folder.toString());
  }

  /** Holds this process, and all that it starts, to the limit. */
  Closeable impose(Path disk, int shufflePort) throws IOException {
    return switch (this) {
      case DISK ->
          Cgroup.withWriteRate(SystemCommand.run("mountpoint", "-d", disk.toString()), 12_000_000);
      case NETWORK -> throttleShuffle(shufflePort);
      case CPU -> Cgroup.withOneCore();
    };
  }

  private static Closeable throttleShuffle(int port) throws IOException {
    if (NetworkInterface.networkInterfaces().anyMatch(link -> !link.getName().equals("lo"))) {
      throw new IOException("The network is throttled only in a network namespace of its own.");
    }
    tc("qdisc add dev lo root handle 1: htb");
    tc(
        "class add dev lo parent 1: classid 1:1 htb rate 32mbit burst 128k cburst 128k quantum"
            + " 65536");
    tc(
        "filter add dev lo parent 1: protocol ip u32 match ip sport %d 0xffff flowid 1:1"
            .formatted(port));
    return () -> tc("qdisc del dev lo root");
  }

  private static void tc(String arguments) throws IOException {
    SystemCommand.run(("tc " + arguments).split(" ", -1));
  }
}
