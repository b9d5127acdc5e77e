package io.jobfit.spark.events;

import io.jobfit.contract.SparkKeys;
import io.jobfit.core.run.Submitter;
import io.jobfit.spark.run.ApplicationKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the driver's command line shows. The JVM joins its words by spaces, so quotes are lost.
 *
 * @param mainClass empty for a script
 * @param script as {@link SparkKeys#script} gives it; a file of Python, R or SQL, or a jar that
 *     names its own main class
 * @param arguments the program's own
 * @param settings those that it gives, by {@code --conf} or by an option of their own
 * @param byOption the keys of the latter
 */
record Command(
    String mainClass,
    String script,
    String arguments,
    Map<String, String> settings,
    Set<String> byOption) {
  private static final Pattern RESOURCE =
      Pattern.compile("(?i)[^-].*\\.(?:jar|py|r)|(?:spark|pyspark|sparkr)-(?:shell|internal)");

  private static final Set<String> SWITCHES =
      Set.of("--verbose", "-v", "--supervise", "--load-spark-defaults");
  private static final Map<String, String> KEYS_OF_OPTIONS =
      SparkKeys.OPTIONS.entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

  static Command parse(String line) {
    List<String> words = List.of(line.strip().split("\\s+", -1));
    String launcher = words.get(0);
    if (launcher.endsWith(".SparkSubmit")) {
      return submitted(words);
    }
    if (launcher.endsWith(".ApplicationMaster")) {
      int from = words.indexOf("--arg");
      int to = words.lastIndexOf("--properties-file");
      List<String> arguments =
          from < 0 ? List.of() : words.subList(from, to > from ? to : words.size());
      return of(
          after("--class", words),
          after("--primary-py-file", words) + after("--primary-r-file", words),
          arguments.stream().filter(word -> !word.equals("--arg")).toList(),
          Map.of(),
          Set.of());
    }
    // A standalone worker's wrapper is given the worker's address and the jar first.
    int main = launcher.endsWith(".DriverWrapper") && words.size() > 3 ? 3 : 0;
    return of(words.get(main), "", words.subList(main + 1, words.size()), Map.of(), Set.of());
  }

  private static Command submitted(List<String> words) {
    Map<String, String> settings = new HashMap<>();
    Map<String, String> flags = new HashMap<>();
    int at = 1;
    for (; at < words.size(); at++) {
      String word = words.get(at);
      String before = words.get(at - 1);
      if (before.equals("--conf") || before.equals("-c")) {
        int equals = word.indexOf('=');
        settings.put(word.substring(0, Math.max(0, equals)), word.substring(equals + 1));
      } else if (KEYS_OF_OPTIONS.containsKey(before)) {
        flags.put(KEYS_OF_OPTIONS.get(before), word);
      } else if ((!before.startsWith("--") || SWITCHES.contains(before) || before.contains("="))
          && RESOURCE.matcher(word).matches()) {
        break;
      }
    }
    // An option of its own beats --conf.
    settings.putAll(flags);
    return of(
        after("--class", words.subList(0, at)),
        at < words.size() ? words.get(at) : "",
        words.subList(Math.min(at + 1, words.size()), words.size()),
        settings,
        flags.keySet());
  }

  private static Command of(
      String mainClass,
      String resource,
      List<String> arguments,
      Map<String, String> settings,
      Set<String> byOption) {
    boolean scripted = SparkKeys.isScripted(mainClass, resource);
    String script =
        scripted
            ? resource
            : mainClass.endsWith(".SparkSQLCLIDriver") ? after("-f", arguments) : "";

    return new Command(
        scripted ? "" : mainClass,
        SparkKeys.script(script),
        String.join(" ", arguments),
        settings,
        byOption);
  }

  private static String after(String option, List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).startsWith(option + "=")) {
        return words.get(i).substring(option.length() + 1);
      }
      if (words.get(i).equals(option) && i + 1 < words.size()) {
        return words.get(i + 1);
      }
    }
    return "";
  }

  /** What names the program, in either mode of deployment. */
  String program() {
    return script.isEmpty() ? mainClass : script;
  }

  Submitter submitter() {
    if (script.endsWith(".py") || script.equals("pyspark-shell")) {
      return Submitter.PYSPARK;
    }
    return mainClass.contains(".thriftserver.") || mainClass.endsWith(".SparkSQLEngine")
        ? Submitter.SPARK_SQL
        : Submitter.SPARK;
  }

  ApplicationKind kind() {
    if (mainClass.matches(
        ".*\\.(?:HiveThriftServer2|SparkSQLEngine|SparkConnectServer|RemoteDriver)")) {
      return ApplicationKind.SERVER;
    }
    if (mainClass.matches(
        ".*\\.(?:RSCDriverBootstrapper|RemoteInterpreterServer|DriverDaemon)|org\\.apache\\.toree\\..*|sparklyr\\..*")) {
      return ApplicationKind.NOTEBOOK;
    }
    boolean prompt =
        mainClass.endsWith(".SparkSQLCLIDriver")
            && script.isEmpty()
            && !(" " + arguments).contains(" -e ");
    return prompt || mainClass.equals("org.apache.spark.repl.Main") || script.equals("sparkr-shell")
        ? ApplicationKind.SHELL
        : ApplicationKind.BATCH;
  }
}
