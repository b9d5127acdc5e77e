package io.jobfit.mapreduce.conf;

import io.jobfit.contract.Hashes;
import io.jobfit.contract.JobFacts;
import io.jobfit.contract.UserText;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.JobConf.Entry;
import io.jobfit.mapreduce.run.KeptKeys;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole configuration, secrets and all. It lives only while its job is being read. */
public final class RawConf implements JobFacts {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$ ]+)}");
  private static final Pattern SIZE_OR_FLAG =
      Pattern.compile("(?:\\d|\\$\\{[\\w.-]++}){1,12}(?:\\.\\d+)?[kKmMgG]?|true|false");

  /** Options that the JVM takes from its environment, and that size the heap or may do so. */
  private static final Pattern HEAP_IN_ENVIRONMENT =
      Pattern.compile(
          "(?s)(?:JAVA_(?:TOOL_)?OPTIONS|profile\\.params)=.*(?:-Xm|Size=|RAM|\\$|(?<=[="
              + " \"'])@|Flags=|OptionsFile=)");

  private static final Pattern CLASS_AFTER_PATH = Pattern.compile(";([\\w.$]++)(?=,|$)");
  private static final Pattern UNESCAPED_COMMA = Pattern.compile("(?<!\\\\),");

  /** As in Hadoop, which refuses a value that needs more. */
  private static final int MAX_SUBSTITUTIONS = 20;

  private static final int MAX_EXPANDED_LENGTH = 1 << 20;

  private final Map<String, Entry> entries;

  RawConf(Map<String, Entry> entries) {
    this.entries = entries;
  }

  @Override
  public @Nullable String get(String key) {
    Entry entry = entries.get(key);
    return entry == null ? null : entry.value();
  }

  public Set<String> keys() {
    return Set.copyOf(entries.keySet());
  }

  /** Whether any key begins so. */
  public boolean hasKeyUnder(String prefix) {
    return entries.keySet().stream().anyMatch(key -> key.startsWith(prefix));
  }

  /** The part that may be kept. */
  public JobConf kept() {
    Map<String, Entry> kept = new HashMap<>();
    entries.forEach(
        (key, entry) -> {
          if (KeptKeys.contains(key)) {
            kept.put(key, new Entry(safe(key, entry.value()), entry.source(), entry.isFinal()));
          } else {
            for (String indirect : TaskJvmOptions.INDIRECT_KEYS) {
              if (key.startsWith(indirect)
                  && HEAP_IN_ENVIRONMENT.matcher(key + "=" + entry.value()).find()) {
                kept.put(indirect, new Entry(JvmOptions.UNKNOWN, entry.source(), false));
              }
            }
          }
        });
    return new JobConf(kept, inputs());
  }

  /** A reference must not carry in what the allow-list keeps out. */
  private String safe(String key, String value) {
    if (KeptKeys.pairsPathsWithClasses(key)) {
      return CLASS_AFTER_PATH
          .matcher(value)
          .results()
          .map(found -> found.group(1))
          .distinct()
          .sorted()
          .collect(Collectors.joining(","));
    }
    return JvmOptions.keptValue(key, expand(value, this::mayBeKept));
  }

  private boolean mayBeKept(String key) {
    String setting = key + "=" + get(key);
    return KeptKeys.contains(key)
        || (SIZE_OR_FLAG.matcher(String.valueOf(get(key))).matches()
            && UserText.mask(setting).equals(setting));
  }

  private String expand(String value, Predicate<String> allowed) {
    if (!value.contains("${")) {
      return value;
    }
    String text = value;
    int from = 0;
    int substitutions = 0;
    for (Matcher found = REFERENCE.matcher(text); found.find(from); found.reset(text)) {
      String replacement = allowed.test(found.group(1)) ? get(found.group(1)) : null;
      if (replacement == null) {
        from = found.end();
        continue;
      }
      if (++substitutions > MAX_SUBSTITUTIONS || text.length() > MAX_EXPANDED_LENGTH) {
        return value;
      }
      text = text.substring(0, found.start()) + replacement + text.substring(found.end());
      from = 0;
    }
    return text;
  }

  private String inputs() {
    return inputPaths().stream().map(Hashes::of).collect(Collectors.joining(","));
  }

  /** The job's input paths as it lists them. Only their hashes may be kept. */
  public List<String> inputPaths() {
    String paths =
        first(
            "pig.input.dirs",
            "mapreduce.input.multipleinputs.dir.formats",
            "mapred.input.dir.formats",
            "mapreduce.input.fileinputformat.inputdir",
            "mapred.input.dir");
    return Arrays.stream(UNESCAPED_COMMA.split(expand(paths, name -> true), -1))
        .filter(path -> !path.isBlank())
        .map(String::strip)
        .toList();
  }
}
