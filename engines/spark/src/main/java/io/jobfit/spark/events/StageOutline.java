package io.jobfit.spark.events;

import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a stage is, as its {@code Stage Info} shows.
 *
 * @param callSite such as {@code count at Job.scala:12}; empty if the name is any other text
 * @param operators the names of its RDDs' scopes, one for each scope
 */
record StageOutline(EventFields info, String callSite, List<String> operators) {
  private static final Pattern CALL_SITE =
      Pattern.compile(
          "([\\w$<>]{1,80}) at"
              + " (?:\\S{0,500}/)?([\\w$.-]{1,100}\\.\\w{1,5}|<[\\w-]{1,60}>):(-?\\d{1,7})");
  private static final Pattern READER =
      Pattern.compile("(?:load|parquet|orc|csv|json|text|table|sql) at ");
  private static final String SCOPE_NAME = "\"name\":\"";

  /** These come and go with AQE, and with the choice of join. */
  private static final Pattern PLUMBING =
      Pattern.compile(
          "Exchange|Shuffle(?:Read|Query)|QueryStage|Adaptive|mapPartitionsInternal|^Sort$|^ConvertTo");

  private static final Pattern HADOOP_INPUT = Pattern.compile("HadoopRDD$|^(?:\\w+:)?/");
  private static final Set<String> HADOOP_SCOPES =
      Set.of(
          "textFile",
          "sequenceFile",
          "hadoopFile",
          "hadoopRDD",
          "newAPIHadoopFile",
          "newAPIHadoopRDD",
          "objectFile");

  private static final Set<String> RDD_SHUFFLES =
      Set.of("ShuffledRDD", "CoGroupedRDD", "SubtractedRDD", "PairwiseRDD");

  static StageOutline of(EventFields info) {
    Matcher site = CALL_SITE.matcher(info.text("Stage Name"));
    return new StageOutline(
        info,
        site.matches() ? site.group(1) + " at " + site.group(2) + ":" + site.group(3) : "",
        info.objects("RDD Info").stream()
            .map(rdd -> rdd.text("Scope"))
            .distinct()
            .map(StageOutline::operator)
            .filter(name -> !name.isEmpty())
            .toList());
  }

  /** The first word of a scope's name. What follows may be a table, a query or a batch's time. */
  private static String operator(String scope) {
    int start = scope.indexOf(SCOPE_NAME) + SCOPE_NAME.length();
    int end = start;
    while (start >= SCOPE_NAME.length()
        && end < scope.length()
        && Character.isLetter(scope.charAt(end))) {
      end++;
    }
    return end == start ? "" : scope.substring(start, end);
  }

  /** Whether Spark ran it on a thread of its own, to build a broadcast. Such stages race. */
  boolean isBroadcast() {
    return callSite.startsWith("run at ThreadPoolExecutor")
        || operators.contains("BroadcastExchange");
  }

  /** Whether a reader ran it by itself, to list files or to find their schema. */
  boolean onlyListsFiles() {
    return READER.matcher(callSite).lookingAt()
        && operators.contains("parallelize")
        && Set.of("parallelize", "mapPartitions", "map").containsAll(operators);
  }

  /** Its operators, without those that tuning or the size of the input may change. */
  Set<String> steadyOperators() {
    return operators.stream()
        .filter(name -> !PLUMBING.matcher(name).find())
        .map(name -> name.endsWith("Join") ? "Join" : name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Before Spark 1.4 only the number of its RDDs tells a stage from the others of its job. */
  String signature() {
    List<EventFields> rdds = info.objects("RDD Info");
    return callSite + steadyOperators() + (info.has("Parent IDs") ? "" : " " + rdds.size());
  }

  void addTraits(Set<Trait> traits) {
    for (EventFields rdd : info.objects("RDD Info")) {
      String name = rdd.text("Name");
      if (rdd.flag("Barrier")) {
        traits.add(Trait.BARRIER);
      }
      if (RDD_SHUFFLES.contains(name)) {
        traits.add(Trait.RDD_SHUFFLE);
      } else if (name.equals("PythonRDD")) {
        traits.add(Trait.PYTHON_WORKERS);
      } else if (name.equals("FileScanRDD")) {
        traits.add(Trait.FILE_SOURCE_SCAN);
      } else if (isHadoopInput(rdd)) {
        traits.add(Trait.HADOOP_SCAN);
      }
    }
  }

  private static boolean isHadoopInput(EventFields rdd) {
    return rdd.ids("Parent IDs").isEmpty()
        && (HADOOP_INPUT.matcher(rdd.text("Name")).find()
            || HADOOP_SCOPES.contains(operator(rdd.text("Scope"))));
  }

  /**
   * Tells it by the RDDs that the stage starts from. A count that the program names is taken for
   * the setting's if the two are equal.
   *
   * @param slots those that the application had at the time
   */
  Stage.Partitioning partitioning(SparkSettings settings, int slots) {
    List<EventFields> rdds = info.objects("RDD Info");
    Set<String> names = rdds.stream().map(rdd -> rdd.text("Name")).collect(Collectors.toSet());
    int partitions =
        rdds.stream()
            .max(Comparator.comparingLong(rdd -> rdd.number("RDD ID")))
            .orElse(EventFields.NONE)
            .count("Number of Partitions");
    boolean takesSome =
        info.count("Stage Attempt ID") == 0 && info.count("Number of Tasks") < partitions;
    if (takesSome || names.contains("CoalescedRDD")) {
      return Stage.Partitioning.FIXED;
    }
    if (operators.contains("AQEShuffleRead") || operators.contains("CustomShuffleReader")) {
      return Stage.Partitioning.ADAPTIVE;
    }
    if (names.contains("FileScanRDD") || rdds.stream().anyMatch(StageOutline::isHadoopInput)) {
      return Stage.Partitioning.FILE_SPLITS;
    }
    // Before 1.4 an RDD has neither scope nor name.
    boolean sqlShuffle =
        names.contains("ShuffledRowRDD")
            || names.contains("ShuffledBatchRDD")
            || settings.isBefore(1, 4);
    if (sqlShuffle && partitions == settings.get(SparkSetting.SHUFFLE_PARTITIONS)) {
      return Stage.Partitioning.SHUFFLE_SETTING;
    }
    boolean parallelized = names.contains("ParallelCollectionRDD");
    boolean followsDefault =
        settings.isSet(SparkSetting.DEFAULT_PARALLELISM)
            ? (parallelized || names.stream().anyMatch(RDD_SHUFFLES::contains))
                && partitions == settings.get(SparkSetting.DEFAULT_PARALLELISM)
            : parallelized && partitions > 1 && partitions == Math.max(2, slots);
    return followsDefault ? Stage.Partitioning.DEFAULT_PARALLELISM : Stage.Partitioning.FIXED;
  }
}
