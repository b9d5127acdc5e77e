package io.jobfit.tuner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.contract.SparkKeys;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** The arguments of {@code spark-submit}, read as Spark reads them. */
final class SparkCommandLine {
  private static final Pattern SWITCH =
      Pattern.compile("-v|--(verbose|supervise|load-spark-defaults)");
  private static final Pattern TAKES_A_VALUE =
      Pattern.compile(
          "-c|--(archives|class|conf|deploy-mode|driver-(class-path|cores|java-options|library-path|memory)|executor-(cores|memory)|files|jars|keytab|master|name|num-executors|(exclude-)?packages|principal|properties-file|proxy-user|py-files|queue|repositories|total-executor-cores)");

  /** How many arguments come before the jar or script. An option that is put there wins. */
  final int optionCount;

  final String resource;
  final List<String> arguments;
  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> confs = new HashMap<>();

  /** Declines any option that it does not know, and so also {@code --kill} and {@code --help}. */
  SparkCommandLine(List<String> words) throws Decline {
    int at = 0;
    while (at < words.size() && words.get(at).startsWith("-")) {
      String word = words.get(at++);
      String[] parts = word.startsWith("--") ? word.split("=", 2) : new String[] {word};
      if (SWITCH.matcher(word).matches()) {
        options.put(word, "true");
      } else if (TAKES_A_VALUE.matcher(parts[0]).matches()
          && (parts.length > 1 || at < words.size())) {
        take(parts[0], parts.length > 1 ? parts[1] : words.get(at++));
      } else {
        throw new Decline("it has the option " + parts[0]);
      }
    }
    if (at == words.size()) {
      throw new Decline("it names no jar or script");
    }
    this.optionCount = at;
    this.resource = words.get(at);
    this.arguments = words.subList(at + 1, words.size());
  }

  private void take(String option, String value) {
    String[] pair = value.split("=", 2);
    if ((option.equals("-c") || option.equals("--conf")) && pair.length > 1) {
      confs.put(pair[0], pair[1]);
    } else {
      options.put(option, value);
    }
  }

  /** Empty if it is not given. */
  String option(String name) {
    return options.getOrDefault(name, "");
  }

  /**
   * An option beats {@code --conf}, which beats the properties file, which beats the environment.
   */
  Map<String, String> settings(Map<String, String> environment) throws IOException {
    Map<String, String> settings = new HashMap<>();
    for (String key :
        Arrays.asList("spark.executor.memory", "spark.executor.cores", "spark.driver.memory")) {
      settings.compute(
          key, (unused, none) -> environment.get(key.replace('.', '_').toUpperCase(Locale.ROOT)));
    }
    File defaults =
        new File(
            environment.getOrDefault("SPARK_CONF_DIR", environment.get("SPARK_HOME") + "/conf"),
            "spark-defaults.conf");
    String named = option("--properties-file");
    if (defaults.isFile() && (named.isEmpty() || options.containsKey("--load-spark-defaults"))) {
      load(defaults, settings);
    }
    if (!named.isEmpty()) {
      load(new File(named), settings);
    }
    settings.putAll(confs);
    SparkKeys.OPTIONS.forEach(
        (key, name) -> settings.compute(key, (unused, value) -> options.getOrDefault(name, value)));
    settings.compute(
        "spark.submit.deployMode", (unused, value) -> options.getOrDefault("--deploy-mode", value));
    settings.replaceAll((key, value) -> value.trim());
    return settings;
  }

  private static void load(File file, Map<String, String> settings) throws IOException {
    Properties properties = new Properties();
    try (Reader text = new InputStreamReader(new FileInputStream(file), UTF_8)) {
      properties.load(text);
    }
    properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
  }

  String submissionKey(String user) {
    String mainClass = option("--class");
    return SparkKeys.submission(
        user,
        SparkKeys.isScripted(mainClass, resource) ? SparkKeys.script(resource) : mainClass,
        String.join(" ", arguments));
  }

  /** The one argument that gives a setting a value, over all before it. */
  String overriding(String key, String value) {
    String name = SparkKeys.OPTIONS.get(key);
    return options.containsKey(name) ? name + "=" + value : "--conf=" + key + "=" + value;
  }
}
