package io.jobfit.cli.doctor;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.BatchPlan;
import io.jobfit.cli.output.Text;
import io.jobfit.contract.UserText;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.DeclaredPrice;
import io.jobfit.core.files.Problem;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.ingest.files.HistorySample;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.store.fs.HadoopPaths;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** What one cluster's history has, how long it is kept, and what more it could show. */
public record HistoryChecks(Checklist list, Instant now) {
  private static final String MAX_AGE = "mapreduce.jobhistory.max-age-ms";

  /** With less, one missed night loses history. */
  private static final Duration LEAST_KEPT = Duration.ofDays(2);

  private static final Duration STALE = Duration.ofDays(7);
  private static final String READ_ACCESS =
      "Run as a user who may read the history, such as a member of its folder's group.";

  /** Returns whether all its paths could be read. */
  public boolean run(BatchPlan.Cluster cluster) {
    List<String> roots = new ArrayList<>();
    for (String given : cluster.history()) {
      list.attempt(
              "history",
              given,
              "Check the path, and that this user may read it.",
              () -> InputFiles.SITE.readableRoot(given))
          .ifPresent(
              root -> {
                roots.add(root);
                list.add(Check.passed("history", UserText.maskPath(root) + " can be read."));
              });
    }
    if (!roots.isEmpty()) {
      String shown = UserText.maskPath(String.join(", ", roots));
      list.attempt("logs", shown, READ_ACCESS, () -> HistorySample.of(roots, InstalledEngines.ALL))
          .ifPresent(sample -> judge(sample, shown));
    }
    declaration(cluster);
    return roots.size() == cluster.history().size();
  }

  private void judge(HistorySample sample, String roots) {
    if (!sample.unreadable().isEmpty()) {
      list.add(Check.failed("logs", some(sample.unreadable()), READ_ACCESS));
    } else if (sample.runs().isEmpty()) {
      list.add(
          Check.failed(
              "logs",
              "No job history was found in "
                  + roots
                  + "."
                  + (sample.damaged().isEmpty() ? "" : " " + some(sample.damaged())),
              "Give the folder in mapreduce.jobhistory.done-dir, spark.eventLog.dir or"
                  + " tez.history.logging.proto-base-dir. Spark writes none without"
                  + " spark.eventLog.enabled=true."));
    }
    if (sample.runs().isEmpty()) {
      return;
    }
    Set<String> engines =
        sample.runs().stream()
            .map(JobRun::executionEngine)
            .collect(Collectors.toCollection(TreeSet::new));
    String found = "Found logs of %s in %s.".formatted(String.join(", ", engines), roots);
    list.add(
        sample.damaged().isEmpty()
            ? Check.passed("logs", found)
            : Check.tip(
                "logs",
                found + " " + some(sample.damaged()),
                "A night names such files and goes on. One whose job is still running is read again"
                    + " when it changes."));
    sample.spans().forEach((root, span) -> list.add(retention(UserText.maskPath(root), span)));
    if (engines.contains(MapReduceEngine.NAME)) {
      historyServer();
    }
    tips(sample.runs());
  }

  private Check retention(String root, HistorySample.Span span) {
    Duration newest = age(span.newestMs());
    String detail =
        "%s has %s%s. The oldest is %s old."
            .formatted(
                root,
                span.whole() ? "" : "over ",
                Text.count(span.files(), "file", "files"),
                shown(age(span.oldestMs())));
    return span.whole() && newest.compareTo(STALE) > 0
        ? Check.tip(
            "retention",
            detail,
            "Nothing is new this week. Check that the cluster still writes here.")
        : Check.passed("retention", detail);
  }

  /** Says nothing unless the site's file is on the class path, and sets an age. */
  private void historyServer() {
    Configuration site = HadoopPaths.siteSettings();
    site.addResource("mapred-site.xml");
    long keptMs = site.getLong(MAX_AGE, -1);
    if (keptMs >= 0 && site.getBoolean("mapreduce.jobhistory.cleaner.enable", true)) {
      Duration kept = Duration.ofMillis(keptMs);
      String detail = "The history server deletes history after " + shown(kept) + ".";
      list.add(
          kept.compareTo(LEAST_KEPT) < 0
              ? Check.failed(
                  "retention",
                  detail,
                  "Raise " + MAX_AGE + " to a week, so that a missed night loses nothing.")
              : Check.passed("retention", detail));
    }
  }

  private void tips(List<JobRun> runs) {
    Map<String, List<JobRun>> lacking = new TreeMap<>();
    for (JobRun run : runs) {
      for (String tip : InstalledEngines.ALL.of(run).loggingTips(run)) {
        lacking.computeIfAbsent(tip, unused -> new ArrayList<>()).add(run);
      }
    }
    lacking.forEach(
        (tip, its) ->
            list.add(
                Check.tip(
                    "settings",
                    "%s of %s, such as %s, could have logged more."
                        .formatted(
                            Text.count(its.size(), "recent run", "recent runs"),
                            its.get(0).executionEngine(),
                            its.get(0).jobId()),
                    tip)));
  }

  private void declaration(BatchPlan.Cluster cluster) {
    ClusterSpec spec = cluster.declared();
    if (cluster.storedName() != null) {
      return;
    }
    String name = spec == null ? "The cluster" : "The cluster \"" + spec.name() + "\"";
    if (spec == null || spec.nodes() == null) {
      list.add(
          Check.tip(
              "settings",
              name + " has no size here, so any that is not stored is inferred from its history.",
              "Put what jobfit cluster prints in the file for --cluster."));
    }
    if (spec == null || (spec.nodeType() == null && spec.price().equals(DeclaredPrice.NONE))) {
      list.add(
          Check.tip(
              "settings",
              name + " has no price here, which savings in dollars need.",
              "Put node_type, usd_per_gb_hour or usd_per_month in the file for --cluster."));
    }
  }

  /** With too few days of runs, a night advises no site defaults. */
  public void keptDays(int days, Policy policy) {
    if (days < policy.siteDefaultsAfterDays()) {
      list.add(
          Check.tip(
              "settings",
              "--keep-days is %d, and site defaults are advised only from %d days of runs."
                  .formatted(days, policy.siteDefaultsAfterDays()),
              "Keep more days, or lower the policy's site_defaults_after_days."));
    }
  }

  private Duration age(long epochMs) {
    return Duration.ofMillis(Math.max(0, now.toEpochMilli() - epochMs));
  }

  private static String shown(Duration time) {
    return time.toDays() < 2
        ? Text.count(time.toHours(), "hour", "hours")
        : time.toDays() + " days";
  }

  private static String some(List<Problem> problems) {
    Problem first = problems.get(0);
    return UserText.maskPath(first.path() + ": " + first.reason())
        + (problems.size() > 1 ? " (and %d more).".formatted(problems.size() - 1) : ".");
  }
}
