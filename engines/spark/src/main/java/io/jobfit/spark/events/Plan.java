package io.jobfit.spark.events;

import io.jobfit.contract.Hashes;
import io.jobfit.contract.SparkKeys;
import io.jobfit.spark.run.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a query's first physical plan shows.
 *
 * @param shape a hash of the columns that it reads and the kinds of its operators. Literals, paths,
 *     partitions and the choice of join play no part
 * @param substantial whether it joins, aggregates, moves or writes data, unlike a command or a look
 *     at a file's header
 */
record Plan(String shape, boolean substantial, Set<Trait> traits) {
  private static final List<String> KINDS =
      List.of("Join", "Aggregate", "Window", "Generate", "Expand", "Union", "Python", "Pandas");

  private static final Map<Trait, List<String>> OPERATORS =
      Map.of(
          Trait.WRITES_FILES,
              List.of(
                  "InsertInto",
                  "WriteFiles",
                  "AsSelect",
                  "SaveInto",
                  "AppendData",
                  "Overwrite",
                  "ReplaceData",
                  "MergeInto",
                  "WriteToDataSource",
                  "WriteDelta"),
          Trait.RANDOM, List.of("Sample"),
          Trait.ORDER_SENSITIVE, List.of("Limit", "TakeOrdered"),
          Trait.EXPLICIT_PARTITIONS, List.of("Coalesce"),
          Trait.BROADCAST, List.of("Broadcast"),
          Trait.PYTHON_WORKERS, List.of("Python", "Pandas", "InArrow"),
          Trait.STATEFUL,
              List.of(
                  "StateStore", "WithState", "StreamingDeduplicate", "StreamingSymmetricHashJoin"),
          Trait.HIDDEN_CODE,
              List.of(
                  "Python",
                  "Pandas",
                  "InArrow",
                  "MapPartitions",
                  "MapElements",
                  "MapGroups",
                  "CoGroup",
                  "ExistingRDD",
                  "ScriptTransformation"));

  private static final Map<String, Trait> FUNCTIONS = functions();

  private static Map<String, Trait> functions() {
    Map<String, Trait> functions = new HashMap<>();
    Map.of(
            Trait.RANDOM, "rand randn random uuid shuffle uniform randstr",
            Trait.PARTITION_IDS, "monotonically_increasing_id spark_partition_id",
            Trait.ORDER_SENSITIVE,
                "first last first_value last_value any_value collect_list collect_set array_agg"
                    + " listagg max_by min_by mode row_number lag lead ntile nth_value"
                    + " approx_percentile percentile_approx",
            Trait.EXPLICIT_PARTITIONS, "roundrobinpartitioning",
            Trait.HIDDEN_CODE, "udf")
        .forEach(
            (trait, names) ->
                List.of(names.split(" ", -1)).forEach(name -> functions.put(name, trait)));
    return Map.copyOf(functions);
  }

  static Plan of(EventFields event) {
    Set<Trait> traits = EnumSet.of(Trait.SQL);
    Set<String> shape = new TreeSet<>();
    Set<String> operators = new HashSet<>();
    Set<String> columns = new HashSet<>();
    Deque<EventFields> nodes = new ArrayDeque<>(List.of(event.object("sparkPlanInfo")));
    while (!nodes.isEmpty()) {
      EventFields node = nodes.pop();
      String name = node.text("nodeName");
      String text = node.text("simpleString");
      List<EventFields> children = node.objects("children");
      nodes.addAll(children);
      // Spark adds a runtime filter, with its aggregate, only at some sizes of input.
      if (!text.contains("bloom_filter_agg")) {
        operators.add(name.contains("Scan ") && !name.contains("ExistingRDD") ? "Scan" : name);
      }
      if (children.isEmpty()) {
        wordsBefore('#', text, columns::add);
      } else if (text.contains(" more field")
          && !event.text("physicalPlanDescription").contains("\n(1) ")) {
        // Only the formatted description has every expression.
        traits.add(Trait.HIDDEN_CODE);
      }
      if (name.isEmpty()) {
        traits.add(Trait.HIDDEN_CODE);
      }
    }
    columns.forEach(
        column ->
            shape.add(
                column.chars().anyMatch(Character::isDigit)
                    ? SparkKeys.withoutDatesAndIds(column)
                    : column.toLowerCase(Locale.ROOT)));
    String all = String.join(" ", operators);
    KINDS.stream().filter(all::contains).forEach(shape::add);
    String exact = all.replace("CoalesceBatches", "").replace("ShuffleCoalesce", "");
    OPERATORS.forEach(
        (trait, signs) -> {
          if (signs.stream().anyMatch(exact::contains)) {
            traits.add(trait);
          }
        });
    addFunctions(event.text("physicalPlanDescription"), traits);
    boolean substantial =
        !columns.isEmpty()
            && (Stream.of("Exchange", "Join", "Aggregate").anyMatch(all::contains)
                || traits.contains(Trait.WRITES_FILES));
    return new Plan(Hashes.of(String.join(" ", shape)), substantial, traits);
  }

  private static void addFunctions(String description, Set<Trait> traits) {
    wordsBefore(
        '(',
        description,
        word -> {
          Trait trait =
              BuiltInFunctions.isForeign(word)
                  ? Trait.HIDDEN_CODE
                  : FUNCTIONS.get(word.toLowerCase(Locale.ROOT));
          if (trait != null) {
            traits.add(trait);
          }
        });
    if (description.contains("REPARTITION_BY_NUM")
        || description.contains("REPARTITION_WITH_NUM")) {
      traits.add(Trait.EXPLICIT_PARTITIONS);
    }
    if (description.isEmpty()
        || Stream.of(" more characters", "UDF:", "UDF#", "UDAF").anyMatch(description::contains)) {
      traits.add(Trait.HIDDEN_CODE);
    }
  }

  /** A column is written {@code name#12}, and a function {@code name(}. */
  private static void wordsBefore(char mark, String text, Consumer<String> each) {
    for (int end = text.indexOf(mark); end >= 0; end = text.indexOf(mark, end + 1)) {
      int start = end;
      while (start > 0
          && (Character.isLetterOrDigit(text.charAt(start - 1)) || text.charAt(start - 1) == '_')) {
        start--;
      }
      if (start < end) {
        each.accept(text.substring(start, end));
      }
    }
  }
}
