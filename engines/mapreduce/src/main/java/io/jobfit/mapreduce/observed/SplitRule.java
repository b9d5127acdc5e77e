package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.run.KeptKeys;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Which settings decide a job's split size, as told from its input format. */
enum SplitRule {
  NEW_API,
  OLD_API,
  COMBINING,
  PIG,
  /** A format whose splits no known setting decides. */
  OPAQUE;

  private static final Set<String> FILE_FORMATS =
      Set.of(
          "",
          "TextInputFormat",
          "KeyValueTextInputFormat",
          "SequenceFileInputFormat",
          "SequenceFileAsTextInputFormat",
          "SequenceFileAsBinaryInputFormat",
          "FixedLengthInputFormat",
          "TeraInputFormat",
          "AvroKeyInputFormat",
          "AvroKeyValueInputFormat",
          "AvroInputFormat");
  private static final Set<String> COMBINING_FORMATS =
      Set.of("CombineTextInputFormat", "CombineSequenceFileInputFormat", "CombineHiveInputFormat");

  static SplitRule of(Observation observed) {
    if (observed.run().conf() == null || !observed.readsFiles()) {
      return OPAQUE;
    }
    String name =
        observed.className(
            TaskType.MAP,
            "mapred.input.format.class",
            "mapreduce.job.inputformat.class",
            "mapreduce.inputformat.class");
    String byInput = observed.conf().text(KeptKeys.FORMATS_BY_INPUT.toArray(String[]::new));
    if (byInput == null || byInput.isEmpty() || !name.endsWith(".DelegatingInputFormat")) {
      return ofFormat(observed, name);
    }
    // MultipleInputs lets each input's own format cut it.
    List<SplitRule> rules =
        Arrays.stream(byInput.split(",", -1))
            .map(format -> ofFormat(observed, format))
            .distinct()
            .toList();
    return rules.equals(List.of(NEW_API)) || rules.equals(List.of(OLD_API)) ? rules.get(0) : OPAQUE;
  }

  private static SplitRule ofFormat(Observation observed, String name) {
    String simple = name.substring(name.lastIndexOf('.') + 1);
    if (!name.isEmpty() && !name.startsWith("org.apache.")) {
      return OPAQUE;
    }
    if (simple.equals("PigInputFormat")) {
      return observed.conf().flag(true, "pig.splitCombination")
              && !observed.conf().flag(false, "pig.noSplitCombination")
          ? PIG
          : NEW_API;
    }
    if (COMBINING_FORMATS.contains(simple)) {
      return COMBINING;
    }
    if (!FILE_FORMATS.contains(simple)) {
      return OPAQUE;
    }
    return observed.newApi(TaskType.MAP) ? NEW_API : OLD_API;
  }
}
