package io.jobfit.mapreduce.features;

import io.jobfit.contract.Hashes;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.KeptKeys;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's static features, from its configuration and from the code that it names. */
record ClassNames(Observation observed, CodeLibrary code) {
  private static final String HADOOP = "org.apache.hadoop.";
  private static final String LONG = HADOOP + "io.LongWritable";
  private static final String TEXT = HADOOP + "io.Text";

  /** Hadoop's own functions, which pass every record on. Their graphs need no jar. */
  private static final String IDENTITY = "identity";

  /** Without a configuration nothing is known, not even that a default applies. */
  Map<Category, String> of(TaskType side) {
    Map<Category, String> names = new EnumMap<>(Category.class);
    if (observed.run().conf() == null) {
      return names;
    }
    names.put(Category.function(side), function(side));
    String key = orElse(LONG, "mapreduce.job.output.key.class", "mapred.output.key.class");
    String value = orElse(TEXT, "mapreduce.job.output.value.class", "mapred.output.value.class");
    if (side == TaskType.MAP) {
      addInput(names);
      names.put(
          Category.MAP_OUT_KEY,
          orElse(key, "mapreduce.map.output.key.class", "mapred.mapoutput.key.class"));
      names.put(
          Category.MAP_OUT_VAL,
          orElse(value, "mapreduce.map.output.value.class", "mapred.mapoutput.value.class"));
      names.put(
          Category.COMBINER,
          orElse(
              "none",
              "mapreduce.job.combine.class",
              "mapreduce.combine.class",
              "mapred.combiner.class"));
    } else {
      names.put(Category.RED_OUT_KEY, key);
      names.put(Category.RED_OUT_VAL, value);
      names.put(
          Category.OUT_FORMATTER,
          byApi(side, "mapred.output.format.class", "outputformat", "TextOutputFormat"));
    }
    if (observed.run().isScriptStage()) {
      names.put(Category.PLAN, plan());
    }
    return names;
  }

  @Nullable FlowGraph graph(TaskType side) {
    if (observed.run().conf() != null && function(side).equals(IDENTITY)) {
      return side == TaskType.MAP ? FlowGraph.STRAIGHT : FlowGraph.ONE_LOOP;
    }
    return analysed(side).map(UserFunction::graph).orElse(null);
  }

  private void addInput(Map<Category, String> names) {
    String format =
        byApi(TaskType.MAP, "mapred.input.format.class", "inputformat", "TextInputFormat");
    names.put(Category.IN_FORMATTER, format);
    if (format.matches("(.*\\.)?(Combine)?TextInputFormat")) {
      names.put(Category.MAP_IN_KEY, LONG);
      names.put(Category.MAP_IN_VAL, TEXT);
      return;
    }
    UserFunction function = analysed(TaskType.MAP).orElse(null);
    if (function != null && !function.keyType().isEmpty()) {
      names.put(Category.MAP_IN_KEY, function.keyType());
    }
    if (function != null && !function.valueType().isEmpty()) {
      names.put(Category.MAP_IN_VAL, function.valueType());
    }
  }

  /** Of a job with a mapper for each input, the first by name stands for all. */
  private Optional<UserFunction> analysed(TaskType side) {
    return code.find(function(side).split(",", -1)[0], side, observed.run().startMs());
  }

  private String function(TaskType side) {
    String commands = observed.run().lineage().keyParts().get("commands");
    if (commands != null) {
      return "streaming " + commands;
    }
    if (side == TaskType.REDUCE) {
      return byApi(side, "mapred.reducer.class", "reduce", IDENTITY);
    }
    return orElse(
        byApi(side, "mapred.mapper.class", "map", IDENTITY),
        KeptKeys.MAPPERS_BY_INPUT.toArray(String[]::new));
  }

  /** What a stage does, as far as its history shows: none of it names the script. */
  private String plan() {
    Stream<String> sinks =
        observed.run().counters().total().keySet().stream()
            .filter(name -> name.contains("RECORDS_OUT_"));
    Stream<String> traits = observed.run().lineage().traits().stream().map(Enum::name);
    return Hashes.of(
        orElse("", "pig.job.feature") + Stream.concat(sinks, traits).sorted().toList());
  }

  private String byApi(TaskType side, String oldKey, String newWord, String otherwise) {
    String name =
        observed.className(
            side, oldKey, "mapreduce.job." + newWord + ".class", "mapreduce." + newWord + ".class");
    if (name.matches(
        "org\\.apache\\.hadoop\\.mapred(uce)?\\.(Mapper|Reducer|lib\\.Identity\\w+)")) {
      return IDENTITY;
    }
    // Both APIs have the formats that Hadoop brings, under the same simple names.
    return name.isEmpty()
        ? otherwise
        : name.replaceFirst("^org\\.apache\\.hadoop\\.mapred(uce)?\\..*?(?=\\w+Format$)", "");
  }

  private String orElse(String otherwise, String... keys) {
    return Objects.requireNonNullElse(observed.conf().text(keys), otherwise);
  }
}
