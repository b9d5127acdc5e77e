package io.jobfit.core.run;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells the cause of a failure from what Hadoop, the JVM, Hive and Pig say about it. */
public final class Diagnostics {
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
          "out of memory",
          // The JVM's own words, which the application master passes on without the class's name.
          "direct buffer memory",
          "metaspace",
          "permgen space",
          "compressed class space",
          "native thread",
          "requested array size exceeds",
          "error: map failed",
          "out of swap space",
          "failed to allocate",
          "unable to allocate",
          "native memory allocation",
          "hash table memory usage",
          "oom-kill",
          "oomkill",
          "oom killer");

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

  /** A SIGKILL that Hadoop did not ask for is the kernel's answer to a lack of memory. */
  private static final Pattern SIGKILL = Pattern.compile("(?:code|status)(?: is|:)? 137\\b");

  /** The first that is found wins. */
  private static final List<Map.Entry<Failure, Pattern>> OTHER_CAUSES =
      List.of(
          sign(
              Failure.QUOTA,
              "quotaexceeded|quota of .* is exceeded|quota \\(directories and files\\)"),
          sign(Failure.PERMISSION, "accesscontrolexception|accessdenied|permission denied"),
          sign(Failure.LOST_OUTPUT, "too many fetch.failures|map output lost"),
          sign(Failure.LOST_NODE, "\\*lost\\* node|unusable node|lost task tracker"),
          sign(Failure.TIMEOUT, "timed out after|failed to report status"),
          sign(
              Failure.NETWORK,
              "(?:blockmissing|connect|socket|sockettimeout|unknownhost|noroutetohost|safemode|standby)exception|could"
                  + " only be (?:replicated|written)|all datanodes|max_failed_unique_fetches"),
          sign(Failure.BAD_INPUT, "(?:eof|checksum|filenotfound|zip)exception"),
          sign(Failure.EXCEPTION, "\\w\\.\\w{1,100}(?:exception|error)\\b"));

  private Diagnostics() {}

  private static Map.Entry<Failure, Pattern> sign(Failure cause, String regex) {
    return Map.entry(cause, Pattern.compile(regex));
  }

  /** Hadoop kills attempts through no fault of theirs: spares, or a job that ended. */
  public static Failure cause(String diagnostics, boolean killed) {
    String text = diagnostics.toLowerCase(Locale.ROOT);
    if (MEMORY.stream().anyMatch(text::contains)) {
      return Failure.MEMORY;
    }
    if (DISK.stream().anyMatch(text::contains)) {
      return Failure.DISK;
    }
    if (text.contains("preempt") || text.contains("pre-empt")) {
      return Failure.PREEMPTED;
    }
    if (killed) {
      return Failure.NONE;
    }
    if (SIGKILL.matcher(text).find() && !text.contains("killed by the applicationmaster")) {
      return Failure.MEMORY;
    }
    return OTHER_CAUSES.stream()
        .filter(sign -> sign.getValue().matcher(text).find())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(Failure.OTHER);
  }
}
