package io.jobfit.tuner;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.Globs;
import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.TunableKeys;
import io.jobfit.contract.TunerEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Checks that a job is still the one that its advice was made for. Changes go together or not at
 * all.
 */
final class Preconditions {
  /** At submission these would mis-sort or misfill a planned stage, or come too late to act. */
  private static final Pattern REDUCERS =
      Pattern.compile(
          "^(mapreduce\\.job\\.reduces|mapred\\.reduce\\.tasks|(hive|pig)\\.exec\\.reducers\\..*)$");

  private Preconditions() {}

  static void check(
      TunerEntry entry, FamilyKey key, String code, long inputBytes, Configuration conf)
      throws Decline {
    TunerEntry.Precondition expected = entry.preconditions.get(key.family());
    if (expected == null) {
      throw new Decline("the advice was made without this stage");
    }
    if (entry.changes.isEmpty()) {
      throw new Decline("its advice is about reducers, which only a SET line can change");
    }
    if (key.script() != null && entry.changes.keySet().stream().anyMatch(REDUCERS.asPredicate())) {
      throw new Decline("the advice would change a planned stage's reducers");
    }
    check(entry, expected, code, inputBytes, name -> JobSubmission.comparable(conf, name), conf);
  }

  /** What holds for every engine. The job's present values are compared as they are given. */
  static void check(
      TunerEntry entry,
      TunerEntry.Precondition expected,
      String code,
      long inputBytes,
      UnaryOperator<String> present,
      Configuration conf)
      throws Decline {
    if (!expected.code.isEmpty() && !expected.code.equals(code)) {
      throw new Decline("its code has changed since the advice was made");
    }
    if (inputBytes < expected.minInputBytes || inputBytes > expected.maxInputBytes) {
      throw new Decline(
          "its input is "
              + inputBytes
              + " bytes, and the advice is for "
              + expected.minInputBytes
              + " to "
              + expected.maxInputBytes);
    }
    for (Map.Entry<String, String> setting : expected.settings.entrySet()) {
      String now = present.apply(setting.getKey());
      boolean optional = setting.getValue().startsWith(TunerEntry.Precondition.IF_SET);
      String was =
          setting.getValue().substring(optional ? TunerEntry.Precondition.IF_SET.length() : 0);
      if (!now.equals(was) && !(optional && now.isEmpty())) {
        throw new Decline(
            setting.getKey()
                + " is \""
                + now
                + "\", and was \""
                + was
                + "\" when the advice was made");
      }
    }
    for (String changed : entry.changes.keySet()) {

      if (!TunableKeys.allows(changed, entry.changes.getOrDefault(changed, ""))) {
        throw new Decline("the advice gives " + changed + " a value that jobfit never advises");
      }
      requireFree(changed, conf);
    }
  }

  /** {@code Configuration.set} ignores {@code final}, and so would go over the site's word. */
  static void requireFree(String key, Configuration conf) throws Decline {
    List<String> names = new ArrayList<>(Collections.singletonList(key));
    if (HeapFlags.isOptions(key) && conf.get(key) == null) {
      names.add("mapred.child.java.opts");
    }
    for (String name : names) {
      if (conf.getFinalParameters().contains(name)) {
        throw new Decline(name + " is final");
      }
      if (Globs.match(Arrays.asList(conf.getTrimmedStrings(Options.PINNED)), name)) {
        throw new Decline(name + " is pinned by " + Options.PINNED);
      }
    }
  }
}
