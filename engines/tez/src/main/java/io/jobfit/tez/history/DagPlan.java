package io.jobfit.tez.history;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.HiveQuery;
import io.jobfit.contract.UserText;
import io.jobfit.core.run.Submitter;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSettings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is taken from a DAG's plan. Its query's text goes no further than the family's key. */
final class DagPlan {
  /**
   * How a vertex gets and gives its data.
   *
   * @param splitsVary whether Tez groups its splits, which it does not for a join by buckets
   * @param shuffles its inputs that are shuffled by key
   */
  record Wiring(
      List<String> parents,
      boolean scans,
      boolean splitsVary,
      int shuffles,
      int sortedOutputs,
      boolean hasShuffleManager) {
    static final Wiring UNKNOWN = new Wiring(List.of(), false, false, 0, 0, false);
  }

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MOST_NAMED_INPUTS = 3;
  private static final Pattern QUERY_ID = Pattern.compile(".*_\\d{14}_[0-9a-f-]{36}");

  final Map<String, Wiring> vertices = new TreeMap<>();
  final Set<QueryTrait> traits = EnumSet.noneOf(QueryTrait.class);
  final Submitter submitter;

  /** Only a query that creates its table shows that it has no buckets. */
  final boolean mayWriteBuckets;

  /** Shared by the DAGs of one execution of a query; empty if it is unknown. */
  final String queryId;

  /** The query's own, if its plan shows them. */
  @Nullable TezSettings settings;

  private final TreeSet<String> inputs = new TreeSet<>();
  private final String dagName;
  private final String query;

  DagPlan(JsonNode plan) {
    this.dagName = plan.path("dagName").asText();
    String info = plan.path("dagInfo").asText();
    String classes = String.join(" ", plan.findValuesAsText("processorClass"));
    this.submitter =
        classes.contains(".hive.")
            ? Submitter.HIVE
            : classes.contains(".pig.") ? Submitter.PIG : Submitter.JAVA;
    this.query =
        submitter != Submitter.HIVE
            ? ""
            : parse(info)
                .path("description")
                .asText(plan.path("dagContext").path("description").asText())
                .trim();
    Matcher named = QUERY_ID.matcher(dagName);
    this.queryId =
        plan.path("dagContext").path("callerId").asText(named.lookingAt() ? named.group() : "");
    plan.path("vertices").forEach(vertex -> read(vertex, plan.path("edges")));
    HiveQuery words = new HiveQuery(query);
    this.mayWriteBuckets =
        words.tokens().indexOf("create") != 0 || words.tokens().contains("clustered");
    note(QueryTrait.STARTS_PROCESSES, words.startsProcesses());
    note(QueryTrait.SAMPLES, words.samples());
    note(QueryTrait.DYNAMIC_PARTITIONS, words.writesDynamicPartitions());
    note(QueryTrait.NO_QUERY, query.isBlank());
  }

  private void note(QueryTrait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    }
  }

  private void read(JsonNode vertex, JsonNode edges) {
    String name = vertex.path("vertexName").asText();
    for (JsonNode input : vertex.path("additionalInputs")) {
      inputs.add(input.path("name").asText());
      JsonNode config =
          parse(settings == null ? input.path("userPayloadAsText").asText() : "").path("config");
      settings = config.isObject() ? settings(config) : settings;
    }
    List<String> parents = new ArrayList<>();
    int shuffles = 0;
    int sortedOutputs = 0;
    for (JsonNode edge : edges) {
      if (edge.path("outputVertexName").asText().equals(name)) {
        parents.add(edge.path("inputVertexName").asText());
        boolean shuffled = edge.path("dataMovementType").asText().equals("SCATTER_GATHER");
        shuffles += shuffled ? 1 : 0;
        note(
            QueryTrait.MAP_JOIN,
            !shuffled || edge.path("edgeDestinationClass").asText().contains("Unordered"));
      } else if (edge.path("inputVertexName").asText().equals(name)
          && edge.path("edgeSourceClass").asText().contains(".Ordered")) {
        sortedOutputs++;
      }
    }
    boolean scans = !vertex.path("additionalInputs").isEmpty();
    String manager = vertex.path("vertexManagerPluginClass").asText();
    vertices.put(
        name,
        new Wiring(
            parents,
            scans,
            scans && !manager.contains("CustomPartitionVertex"),
            shuffles,
            sortedOutputs,
            manager.endsWith("ShuffleVertexManager")));
  }

  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }

  static TezSettings settings(JsonNode config) {
    return TezSettings.kept(key -> config.path(key).asText(null));
  }

  /**
   * A query has the hash that it has on MapReduce. Any other DAG goes by its name and its vertices.
   */
  String family(String user) {
    if (query.isBlank()) {
      String vertexNames = String.join(" ", vertices.keySet());
      return TezRun.ENGINE
          + "-dag-"
          + FamilyKey.of(
                  user, name(), key -> key.equals("mapreduce.job.map.class") ? vertexNames : null)
              .family();
    }
    return TezRun.familyOf(
        Objects.requireNonNull(
            FamilyKey.of(user, "", key -> key.equals("hive.query.string") ? query : null)
                .script()));
  }

  /** Hive names a DAG with its query's id or text, unless the user gave a name. */
  String name() {
    String given = dagName.replaceFirst("\\s*\\(Stage-\\d+\\)\\s*$", "");
    boolean generated =
        submitter == Submitter.HIVE
            && (query.isBlank()
                || given.contains("...")
                || QUERY_ID.matcher(given).lookingAt()
                || query.replaceAll("\\s", "").contains(given.replaceAll("\\s", "")));
    return UserText.mask(
        !generated
            ? given
            : inputs.isEmpty()
                ? "Hive query"
                : "Hive query of "
                    + inputs.stream().limit(MOST_NAMED_INPUTS).collect(Collectors.joining(", ")));
  }
}
