package io.jobfit.ingest.history;

import io.jobfit.core.run.Failure;
import java.util.List;
import java.util.Locale;

/** Tells the cause of a failure from what Hadoop, the JVM, Hive and Pig say about it. */
final class Diagnostics {
  private static final List<String> MEMORY =
      List.of(
          "outofmemoryerror",
          "java heap space",
          "gc overhead limit",
          "beyond physical memory",
          "beyond virtual memory",
          "beyond the 'physical' memory",
          "beyond the 'virtual' memory",
          "beyond memory-limits",
          "cannot allocate memory",
          "insufficient memory for the java",
          "could not reserve enough space",
          "mapjoinmemoryexhaustion",
          "memoryerror",
          "bad_alloc",
          "out of memory");

  private static final List<String> DISK =
      List.of(
          "no space left on device",
          "could not find any valid local directory",
          "no space available in any of the local directories",
          "diskoutofspaceexception",
          "not enough space on the disk",
          "disk quota exceeded",
          "local-dirs are bad",
          "local-dirs usable space is below",
          "too much write to local file system",
          "too much data in local scratch dir");

  private Diagnostics() {}

  /** Hadoop kills attempts through no fault of theirs: spares, pre-emption, a job that ended. */
  static Failure cause(String diagnostics, boolean killed) {
    String text = diagnostics.toLowerCase(Locale.ROOT);
    if (MEMORY.stream().anyMatch(text::contains)) {
      return Failure.MEMORY;
    }
    if (DISK.stream().anyMatch(text::contains)) {
      return Failure.DISK;
    }
    if (killed || text.contains("preempted")) {
      return Failure.NONE;
    }
    // A SIGKILL that Hadoop did not ask for is the kernel's answer to a lack of memory.
    boolean sigkill = text.contains("exit code is 137") || text.contains("exit code 137");
    return sigkill && !text.contains("killed by the applicationmaster")
        ? Failure.MEMORY
        : Failure.OTHER;
  }
}
