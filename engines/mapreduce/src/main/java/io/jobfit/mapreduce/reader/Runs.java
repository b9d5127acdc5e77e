package io.jobfit.mapreduce.reader;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.HiveQuery;
import io.jobfit.contract.JobFacts;
import io.jobfit.contract.PigScript;
import io.jobfit.contract.ScriptTerms;
import io.jobfit.contract.Stamps;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.conf.RawConf;
import io.jobfit.mapreduce.history.JobLog;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Lineage.Trait;
import io.jobfit.mapreduce.run.Run;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a run of a job's history and configuration. No secret and no query text gets past here. */
public final class Runs {
  private static final String ADJACENCY = "mapreduce.workflow.adjacency.";
  private static final Pattern EDGES = Pattern.compile("\"([^\"]*)\"=\"([^\"]*)\"");

  /** The folders in which Hive and Pig pass data from stage to stage. */
  private static final Pattern SCRATCH = Pattern.compile("/-mr-\\d{5}|/temp-?\\d+/tmp-?\\d+");

  /** Of two readings of one job, the greater is the more complete. */
  public static final Comparator<Run> COMPLETENESS =
      Comparator.<Run, Boolean>comparing(run -> run.status() != RunStatus.INCOMPLETE)
          .thenComparing(run -> run.status() == RunStatus.SUCCEEDED)
          .thenComparingInt(run -> run.attempts().size())
          .thenComparingLong(run -> run.attempts().stream().filter(a -> a.finishMs() > 0).count())
          .thenComparingInt(run -> run.counters().total().size())
          .thenComparing(run -> run.launchMs() != null)
          .thenComparing(run -> run.conf() != null);

  private Runs() {}

  public static Run of(JobLog log, @Nullable RawConf conf, String cluster) {
    JobFacts facts = key -> fact(key, log.workflow(), conf);
    String user = log.user().isEmpty() ? facts.first("mapreduce.job.user.name") : log.user();
    FamilyKey key = FamilyKey.of(user, log.name(), facts);
    boolean hive = key.engine() == FamilyKey.Engine.HIVE;
    JobConf kept = conf == null ? null : conf.kept();

    Lineage lineage =
        new Lineage(
            Submitter.valueOf(key.engine().name()),
            key.family(),
            key.script(),
            key.stage(),
            key.execution(),
            hive ? nextStages(String.valueOf(key.stage()), log.workflow(), conf) : null,
            traits(key, facts),
            parts(key, facts));
    return new Run(
        cluster,
        log.jobId(),
        HiveQuery.maskJobName(log.name(), hive),
        user,
        queue(log, kept),
        log.status(),
        log.failure(),
        purpose(facts),
        log.generation(),
        log.uber(),
        log.submitMs(),
        log.launchMs(),
        log.finishMs(),
        log.restartMs(),
        log.maps(),
        log.reduces(),
        log.counters(),
        log.attempts(),
        lineage,
        kept);
  }

  private static Map<String, String> parts(FamilyKey key, JobFacts facts) {
    Map<String, String> parts = new HashMap<>(key.parts());
    String terms = ScriptTerms.of(key, facts);
    if (!terms.isEmpty()) {
      parts.put(ScriptTerms.NAME, terms);
    }
    return parts;
  }

  /** The history of Hadoop 0.20 names no queue. */
  private static String queue(JobLog log, @Nullable JobConf conf) {
    String set =
        conf == null ? null : conf.text("mapred.job.queue.name", "mapreduce.job.queuename");
    return log.queue().isEmpty() && set != null ? set : log.queue();
  }

  /** The history repeats three keys of the configuration, which is how Hive's key needs no conf. */
  private static @Nullable String fact(
      String key, JobLog.Workflow workflow, @Nullable RawConf conf) {
    String logged =
        switch (key) {
          case JobFacts.WORKFLOW_ID -> workflow.id();
          case JobFacts.WORKFLOW_NAME -> workflow.name();
          case JobFacts.WORKFLOW_NODE -> workflow.node();
          default -> "";
        };
    return logged.isBlank() && conf != null ? conf.get(key) : logged;
  }

  private static Set<Trait> traits(FamilyKey key, JobFacts facts) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    HiveQuery query = key.query();
    if (query != null) {
      traits.addAll(QueryTraits.of(query));
    }
    if (facts.first("pig.job.feature").contains("STREAMING")
        || !facts.first("mapreduce.pipes.executable", "hadoop.pipes.executable").isEmpty()
        || PigScript.startsProcesses(facts.first("pig.script"))) {
      traits.add(Trait.CHILD_PROCESSES);
    }
    if (key.script() != null) {
      String inputs =
          facts.first(
              "pig.input.dirs", "mapreduce.input.fileinputformat.inputdir", "mapred.input.dir");
      if (SCRATCH.matcher(inputs).find()) {
        traits.add(Trait.READS_STAGE);
      }
      String outputs =
          facts.first("pig.map.output.dirs") + "," + facts.first("pig.reduce.output.dirs");
      List<String> paths = items(outputs);
      if (!paths.isEmpty() && paths.stream().allMatch(path -> SCRATCH.matcher(path).find())) {
        traits.add(Trait.FEEDS_STAGE);
      }
    }
    return traits;
  }

  private static RunPurpose purpose(JobFacts facts) {
    return RunPurpose.ofStamp(facts.first(Stamps.PURPOSE));
  }

  private static @Nullable List<String> nextStages(
      String stage, JobLog.Workflow workflow, @Nullable RawConf conf) {
    if (!workflow.adjacencies().isBlank()) {
      Matcher edge = EDGES.matcher(workflow.adjacencies());
      while (edge.find()) {
        if (edge.group(1).equals(stage)) {
          return items(edge.group(2));
        }
      }
      return List.of();
    }
    return conf != null && conf.hasKeyUnder(ADJACENCY)
        ? items(conf.first(ADJACENCY + stage))
        : null;
  }

  private static List<String> items(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(",", -1))
        .map(String::strip)
        .filter(stage -> !stage.isEmpty())
        .toList();
  }
}
