package io.jobfit.core.advice;

import io.jobfit.contract.HeapFlags;
import io.jobfit.core.text.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;

/**
 * Advice as it is pasted: comments that tell a later reader what it is for, and then its settings.
 */
public final class PasteText {
  private static final int WIDTH = 100;
  private static final Pattern HARMFUL = Pattern.compile("[^\\p{L}\\p{M}\\p{N}.,:()%/=+?_-]+");
  private static final Pattern HYPHENS = Pattern.compile("--+");

  private PasteText() {}

  public static String of(SnippetFormat form, Recommendation advice) {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "jobfit advice %s for %s (%s) on cluster %s."
            .formatted(advice.version(), advice.jobName(), advice.unitKey(), advice.cluster()));
    advice
        .changes()
        .forEach(
            change ->
                sentences.add(
                    "%s was %s. %s"
                        .formatted(change.setting(), oldValue(change), change.reason())));
    advice.stages().forEach(stage -> sentences.add(inputRange(stage)));
    return form.withComments(lines(sentences), form.of(advice));
  }

  /** Empty if the settings end with their job. */
  public static String restoring(SnippetFormat form, Recommendation advice) {
    String text = form.restoring(advice);
    return text.isEmpty()
        ? ""
        : form.withComments(
            lines(
                List.of(
                    "Undoes jobfit advice %s for %s."
                        .formatted(advice.version(), advice.unitKey()))),
            text);
  }

  /** Of JVM options only the heap changes, and the others would not survive in a comment. */
  private static String oldValue(Recommendation.Change change) {
    String value =
        HeapFlags.isOptions(change.setting()) ? HeapFlags.max(change.current()) : change.current();
    return value.isEmpty() ? "not set" : value;
  }

  private static String inputRange(Recommendation.StageEffect stage) {
    return stage.maxInputBytes() == 0 || stage.maxInputBytes() == Long.MAX_VALUE
        ? "Made from %s, whatever its input.".formatted(stage.jobId())
        : "Made from %s, for an input of %s to %s."
            .formatted(
                stage.jobId(),
                Quantity.bytes((double) stage.minInputBytes()),
                Quantity.bytes((double) stage.maxInputBytes()));
  }

  private static List<String> lines(List<String> sentences) {
    return sentences.stream()
        .flatMap(sentence -> WordUtils.wrap(harmless(sentence), WIDTH, "\n  ", false).lines())
        .toList();
  }

  /**
   * Anyone who submits a job chooses its name. Even in a comment, Hive's shell acts on quotes and
   * semicolons, Hive and Pig expand a dollar sign, and two hyphens end XML's.
   */
  private static String harmless(String text) {
    String unquoted = text.replace(';', ',').replace("'", "").replace("\"", "");
    return HYPHENS.matcher(HARMFUL.matcher(unquoted).replaceAll(" ")).replaceAll("-");
  }
}
