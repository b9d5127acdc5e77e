package io.jobfit.contract;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says which recurring job this is, the same at submission as from history. Nothing that jobfit
 * tunes goes into it. Keys hold only lower-case letters, digits and hyphens.
 */
public final class FamilyKey {
  /** What submitted the job. */
  public enum Engine {
    JAVA,
    STREAMING,
    HIVE,
    PIG
  }

  private static final Pattern HASH = Pattern.compile("-(?<!^hive-|^pig-|^tez-)[0-9a-f]{10}$");
  private static final Pattern PLAN_FOLDER = Pattern.compile("/-mr-(\\d{5,9})/");

  private final Engine engine;
  private final Map<String, String> parts = new TreeMap<>();
  private String family = "";
  private @Nullable String script;
  private @Nullable String stage;
  private @Nullable String execution;
  private @Nullable HiveQuery query;

  private FamilyKey(Engine engine, String user) {
    this.engine = engine;
    part("user", user);
  }

  public static FamilyKey of(String user, String jobName, JobFacts facts) {
    boolean hiveWorkflow = facts.first(JobFacts.WORKFLOW_ID).startsWith("hive_");
    String query = hiveWorkflow ? facts.first(JobFacts.WORKFLOW_NAME) : "";
    if (query.isEmpty()) {
      query = facts.decoded("hive.query.string");
    }
    if (!facts.first("pig.logical.plan.signature", "pig.script.id").isEmpty()
        || facts.first(JobFacts.WORKFLOW_ID).startsWith("pig_")
        || jobName.startsWith("PigLatin:")) {
      return new FamilyKey(Engine.PIG, user).pig(jobName, facts);
    }
    if (!query.isEmpty() || HiveQuery.stageInJobName(jobName) != null) {
      return new FamilyKey(Engine.HIVE, user).hive(jobName, query, facts);
    }
    String map = facts.decoded("stream.map.streamprocessor");
    String reduce = facts.decoded("stream.reduce.streamprocessor");
    if (map.isEmpty() && reduce.isEmpty()) {
      return new FamilyKey(Engine.JAVA, user).named(jobName, facts);
    }
    FamilyKey key = new FamilyKey(Engine.STREAMING, user);
    key.part("commands", Names.withoutDatesAndIds(map + "\n|\n" + reduce));
    return key.named(jobName, facts);
  }

  private FamilyKey named(String jobName, JobFacts facts) {
    String mapper =
        facts.first("mapreduce.job.map.class", "mapreduce.map.class", "mapred.mapper.class");
    part("mapper", mapper);
    part(
        "reducer",
        facts.first(
            "mapreduce.job.reduce.class", "mapreduce.reduce.class", "mapred.reducer.class"));
    String data = ToolJob.data(mapper, facts);
    if (!data.isEmpty()) {
      part("data", data);
    }
    return named(jobName);
  }

  private FamilyKey named(String jobName) {
    String name = Names.withoutDatesAndIds(UserText.mask(jobName));
    part("name", name);
    family = Names.slug(name) + "-" + hashOfParts();
    return this;
  }

  /**
   * The key of a Java or Streaming job under another name.
   *
   * @param parts those of its present key
   */
  public static FamilyKey renamed(Engine engine, Map<String, String> parts, String jobName) {
    FamilyKey key = new FamilyKey(engine, "");
    key.parts.putAll(parts);
    return key.named(jobName);
  }

  private FamilyKey hive(String jobName, String text, JobFacts facts) {
    if (text.isEmpty()) {
      // All that is left of the query is its two ends, in the name.
      part("name", jobName.substring(0, jobName.lastIndexOf('(')).replaceAll("\\d+", "#"));
    } else {
      query = new HiveQuery(text);
      part("query", query.shape());
    }
    script = "hive-" + hashOfParts();
    String node = facts.first(JobFacts.WORKFLOW_NODE);
    String named = HiveQuery.stageInJobName(jobName);
    stage = node.startsWith("Stage-") ? node : named != null ? named : stageByPlan(facts);
    family = script + "-" + Names.slug(stage);
    execution(facts.first(JobFacts.WORKFLOW_ID, "hive.query.id").replaceFirst("^hive_", ""));
    return this;
  }

  /**
   * A job that the user has named may show no stage. Hive numbers the folder of each stage's plan,
   * alike in every execution, and that keeps the stages from falling into one family.
   */
  private static String stageByPlan(JobFacts facts) {
    Matcher folder = PLAN_FOLDER.matcher(facts.first("hive.exec.plan"));
    return folder.find() ? "Plan-" + folder.group(1) : "Stage-unknown";
  }

  /** Aliases and inputs differ between a script's jobs, so they tell its families apart. */
  private FamilyKey pig(String jobName, JobFacts facts) {
    part("signature", facts.first("pig.logical.plan.signature"));
    part("name", Names.withoutDatesAndIds(jobName));
    String outline = PigScript.outline(facts.first("pig.script"));
    if (!outline.isEmpty()) {
      part("outline", outline);
    }
    script = "pig-" + hashOfParts();
    String aliases = facts.first("pig.alias", JobFacts.WORKFLOW_NODE);
    String features = facts.first("pig.job.feature");
    Set<String> inputs = new TreeSet<>();
    for (String path : facts.first("pig.input.dirs").split(",", -1)) {
      inputs.add(PigScript.input(path));
    }
    part("aliases", aliases + " " + features);
    part("inputs", String.join(",", inputs));
    // An ORDER BY is two jobs with one alias: the sampler and the sort.
    stage = Names.slug(aliases) + (features.contains("SAMPLER") ? "-sampler" : "");
    family = script + "-" + stage + "-" + hashOfParts();
    execution(facts.first("pig.script.id", JobFacts.WORKFLOW_ID).replaceFirst("^pig_", ""));
    return this;
  }

  private void part(String name, String value) {
    parts.put(name, Hashes.of(value));
  }

  private String hashOfParts() {
    StringBuilder all = new StringBuilder();
    for (Map.Entry<String, String> part : parts.entrySet()) {
      all.append(part.getKey()).append('=').append(part.getValue()).append('\n');
    }
    return Hashes.of(all.toString());
  }

  private void execution(String id) {
    execution = id.isEmpty() ? null : Hashes.of(id);
  }

  /** A key's readable part, such as {@code error-scan}. */
  public static String withoutHash(String key) {
    return HASH.matcher(key).replaceFirst("");
  }

  /**
   * The readable part of the key that a job of this name would have. Empty if nothing in it is
   * readable.
   */
  public static String readable(String jobName) {
    String name = Names.withoutDatesAndIds(jobName);
    return name.matches("(?s).*[a-z0-9].*") ? Names.slug(name) : "";
  }

  public Engine engine() {
    return engine;
  }

  /** The key that all runs of the job share. */
  public String family() {
    return family;
  }

  /** The key that all stages of a Hive query or Pig script share; null for other jobs. */
  public @Nullable String script() {
    return script;
  }

  /** The stage's name within its script. */
  public @Nullable String stage() {
    return stage;
  }

  /** Shared by the stages of one execution of the script. */
  public @Nullable String execution() {
    return execution;
  }

  /** The query of a Hive job, where it is known. */
  public @Nullable HiveQuery query() {
    return query;
  }

  /** The hash of each thing that the keys were made from. */
  public Map<String, String> parts() {
    return Collections.unmodifiableMap(parts);
  }
}
