package io.jobfit.spark.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fast way to read the ends of successful tasks, which are most of a log. They differ only in
 * their values, so it learns the text between those, and then just compares it. It leaves any line
 * that is unusual or wrong to the parser.
 */
final class TaskEndScanner {
  private static final int MOST_STEPS = 5000;
  private static final int MOST_GAP_BYTES = 200;
  private static final int MOST_DIGITS = 15;

  /** What closes, a comma, what opens, and a field's name. */
  private static final Pattern GAP =
      Pattern.compile(
          "([}\\]]*+)(,?)(\\{?(?:\"[\\w ]++\":\\{|\"Updated Blocks\":\\[\\{)*+)\"([\\w ]++)\":");

  private static final byte[] END_OF_ACCUMULABLES = "]},\"Task ".getBytes(UTF_8);
  private static final byte[] SUCCESS = "\"Success\"".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] EMPTY = "[]".getBytes(UTF_8);

  /** The text up to a value, and the texts that have followed that value. */
  private static final class Step {
    final byte[] gap;
    final String name;

    /** The brackets that are yet to come, innermost first. */
    final String open;

    final List<Step> next = new ArrayList<>(1);

    Step(String gap, String name, String open) {
      this.gap = gap.getBytes(ISO_8859_1);
      this.name = name.intern();
      this.open = open;
    }
  }

  private final Step first = new Step("", "", "");
  private int steps;

  /** Null if the parser must read the line. */
  @Nullable TaskEnd read(byte[] bytes, int start, int end) {
    TaskEnd task = new TaskEnd();
    Step step = first;
    for (int at = start; at >= 0; at = readValue(step, bytes, at + step.gap.length, end, task)) {
      if (end - at == step.open.length()) {
        return step.open.equals(text(bytes, at, end)) && task.isComplete() ? task : null;
      }
      step = after(step, bytes, at, end);
      if (step == null) {
        return null;
      }
    }
    return null;
  }

  private @Nullable Step after(Step step, byte[] bytes, int at, int end) {
    for (int i = 0; i < step.next.size(); i++) {
      Step known = step.next.get(i);
      if (Bytes.startsWith(bytes, at, end, known.gap)) {
        return known;
      }
    }
    return steps < MOST_STEPS
        ? learn(step, text(bytes, at, Math.min(end, at + MOST_GAP_BYTES)))
        : null;
  }

  private @Nullable Step learn(Step step, String text) {
    Matcher gap = GAP.matcher(text);
    if (!gap.lookingAt() || !step.open.startsWith(gap.group(1))) {
      return null;
    }
    String open = step.open.substring(gap.group(1).length());
    String opened = gap.group(3);
    boolean atStart = step.open.isEmpty();
    if (gap.group(2).isEmpty() != atStart
        || open.isEmpty() != atStart
        || opened.startsWith("{") == open.startsWith("}")) {
      return null;
    }
    // A success is alone in its object.
    if (opened.endsWith("\"Task End Reason\":{") != gap.group(4).equals("Reason")
        || (step.name.equals("Reason") && gap.group(1).isEmpty())) {
      return null;
    }
    StringBuilder closers = new StringBuilder(open);
    opened
        .chars()
        .filter(c -> c == '{' || c == '[')
        .forEach(c -> closers.insert(0, c == '{' ? '}' : ']'));
    Step learned = new Step(gap.group(), gap.group(4), closers.toString());
    step.next.add(learned);
    steps++;
    return learned;
  }

  /** Returns where the value ends, or -1 to give up. */
  private static int readValue(Step step, byte[] bytes, int at, int end, TaskEnd task) {
    int lead = at < end ? bytes[at] : 0;
    if (lead >= '0' && lead <= '9') {
      long value = 0;
      int to = at;
      for (; to < end && bytes[to] >= '0' && bytes[to] <= '9'; to++) {
        value = value * 10 + bytes[to] - '0';
      }
      task.number(step.name, value);
      return to - at > MOST_DIGITS || (lead == '0' && to - at > 1) ? -1 : to;
    }
    if (lead == '"') {
      return readText(step.name, bytes, at, end, task);
    }
    if (lead == '[') {
      return Bytes.startsWith(bytes, at, end, EMPTY)
          ? at + EMPTY.length
          : step.name.equals("Accumulables")
              ? past(Bytes.indexOf(bytes, at, end, END_OF_ACCUMULABLES))
              : -1;
    }
    if (Bytes.startsWith(bytes, at, end, TRUE)) {
      task.speculative |= step.name.equals("Speculative");
      return at + TRUE.length;
    }
    return Bytes.startsWith(bytes, at, end, FALSE) ? at + FALSE.length : -1;
  }

  private static int readText(String name, byte[] bytes, int at, int end, TaskEnd task) {
    int quote = at + 1;
    for (; quote < end && bytes[quote] != '"'; quote++) {
      if (bytes[quote] < ' ' || bytes[quote] == '\\') {
        return -1;
      }
    }
    switch (name) {
      case "Reason" -> {
        if (!Bytes.startsWith(bytes, at, end, SUCCESS)) {
          return -1;
        }
        task.reason = TaskEnd.SUCCESS;
      }
      case "Executor ID", "Host", "Block ID" -> task.text(name, text(bytes, at + 1, quote));
      default -> {}
    }
    return quote < end ? quote + 1 : -1;
  }

  private static int past(int position) {
    return position < 0 ? -1 : position + 1;
  }

  private static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }
}
