package io.jobfit.testbed.corpus;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A control group that holds this process, and all that it starts, to a limit. It needs root. */
final class Cgroup implements Closeable {
  private static final Path ROOT = Path.of("/sys/fs/cgroup");
  private static final boolean VERSION_2 = Files.exists(ROOT.resolve("cgroup.controllers"));
  private static final String QUOTA_MICROS = "20000";

  private final Path home;
  private final Path group;

  private Cgroup(String controller) throws IOException {
    String line = VERSION_2 ? "0::" : "\\d+:(\\w+,)?" + controller + "(,\\w+)?:";
    String own =
        Files.readAllLines(Path.of("/proc/self/cgroup")).stream()
            .filter(entry -> entry.matches(line + "/.*"))
            .map(entry -> entry.replaceFirst(line + "/", ""))
            .findFirst()
            .orElseThrow(() -> new IOException("This system has no " + controller + " cgroup."));
    long pid = ProcessHandle.current().pid();
    home = (VERSION_2 ? ROOT : ROOT.resolve(controller)).resolve(own);
    // Version 2 lets no group hold both processes and limited groups.
    group = Files.createDirectory((VERSION_2 ? ROOT : home).resolve("jobfit-testbed-" + pid));
    set("cgroup.procs", Long.toString(pid));
  }

  /** One core's time, on any number of cores. */
  static Cgroup withOneCore() throws IOException {
    Cgroup cgroup = new Cgroup("cpu");
    if (VERSION_2) {
      cgroup.set("cpu.max", QUOTA_MICROS + " " + QUOTA_MICROS);
    } else {
      cgroup.set("cpu.cfs_period_us", QUOTA_MICROS);
      cgroup.set("cpu.cfs_quota_us", QUOTA_MICROS);
    }
    return cgroup;
  }

  /** Limits the writes to a device, which is given as MAJOR:MINOR. */
  static Cgroup withWriteRate(String device, long bytesPerSecond) throws IOException {
    Cgroup cgroup = new Cgroup("blkio");
    if (VERSION_2) {
      cgroup.set("io.max", device + " wbps=" + bytesPerSecond);
    } else {
      cgroup.set("blkio.throttle.write_bps_device", device + " " + bytesPerSecond);
    }
    return cgroup;
  }

  private void set(String file, String value) throws IOException {
    Files.writeString(group.resolve(file), value);
  }

  @Override
  public void close() throws IOException {
    for (String member : Files.readAllLines(group.resolve("cgroup.procs"))) {
      Files.writeString(home.resolve("cgroup.procs"), member);
    }
    Files.delete(group);
  }
}
