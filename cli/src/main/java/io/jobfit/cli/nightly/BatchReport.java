package io.jobfit.cli.nightly;

import io.jobfit.cli.batch.BatchResult;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.files.Problem;
import io.jobfit.extract.ExtractResult;
import io.jobfit.ingest.IngestResult;
import io.jobfit.matching.MatchResult;
import io.jobfit.publish.FoundFault;
import io.jobfit.publish.PublishResult;
import io.jobfit.publish.PublishResult.Top;
import io.jobfit.publish.PublishStep;
import io.jobfit.publish.folder.Pruning;
import io.jobfit.publish.table.AdviceChanges;
import io.jobfit.sizing.GridResult;
import io.jobfit.sizing.QueryStep;
import io.jobfit.sizing.SweepResult;
import io.jobfit.store.row.Manifest;
import io.jobfit.training.TrainResult;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Prints what a batch run did. */
final class BatchReport {
  private static final int FILES_NAMED = 20;

  private BatchReport() {}

  static void print(BatchResult report, Output output) {
    Json json = new Json();
    Rows rows = new Rows("name", "value");
    figures(report)
        .forEach(
            (name, value) -> {
              json.with(name, value);
              if (value instanceof Map<?, ?> parts) {
                parts.forEach((part, count) -> rows.add(name + "." + part, count));
              } else {
                rows.add(name, value);
              }
            });
    if (output.format != Output.Format.TABLE) {
      printProblems(report, output.err());
    }
    output.print(json, rows, out -> describe(report, out));
  }

  private static Map<String, Object> fileCounts(IngestResult ingest) {
    Map<String, Object> files = new LinkedHashMap<>();
    files.put("seen", ingest.seen());
    files.put("ingested", ingest.ingested());
    files.put("unchanged", ingest.unchanged());
    files.put("skipped", ingest.skipped());
    files.put("failed", ingest.failed());
    return files;
  }

  /** The fields of the JSON. */
  static Map<String, Object> figures(BatchResult report) {
    Map<String, Object> totals = new LinkedHashMap<>();
    IngestResult ingest = report.ingest();
    if (ingest != null) {
      totals.put("files", fileCounts(ingest));
      totals.put("clusters_without_history", report.idleClusters().size());
    }
    totals.put("runs_stored", report.runsStored());
    ExtractResult extract = report.extract();
    if (extract != null) {
      totals.put("jars_seen", extract.jarsSeen());
      totals.put("jars_analysed", extract.jarsAnalysed());
      totals.put("code_problems", extract.unread().count());
      totals.put("profiles", extract.profiles());
    }
    TrainResult train = report.train();
    if (train != null) {
      totals.put("models_trained", train.added().size());
      totals.put("models_accepted", train.accepted());
    }
    MatchResult match = report.match();
    if (match != null) {
      totals.put("probes", match.probes());
      totals.put("matched", match.matched());
    }
    SweepResult sweep = report.sweep();
    if (sweep != null) {
      totals.put("recommendations", sweep.recommendations());
      totals.put("subjects", sweep.units());
      totals.put("subjects_searched", sweep.searched());
      totals.put("model_failures", report.problems().count());
      totals.put("unmatched_names", report.unmatched().size());
    }
    GridResult grid = report.grid();
    if (grid != null) {
      totals.put("grid_families", grid.families());
      totals.put("grid_points", grid.points());
    }
    QueryStep.QueryStepResult queries = report.queries();
    if (queries != null) {
      totals.put("queries_answered", queries.answered());
      totals.put("queries_failed", queries.problems().count());
    }
    PublishResult publish = report.publish();
    if (publish != null) {
      totals.put("recommendations", publish.best().total());
      totals.put("site_defaults", publish.site().advice().size());
      totals.put("families", publish.manifest().families());
      for (AdviceChanges.Kind kind : AdviceChanges.Kind.values()) {
        totals.put(
            "advice_" + Text.lower(kind), publish.adviceChanges().counts().getOrDefault(kind, 0L));
      }
      totals.put("gb_hours_saved", publish.adviceChanges().gbHoursSaved());
      totals.put("output", publish.output());
    }
    if (report.runsDeleted() != null) {
      totals.put("runs_deleted", report.runsDeleted());
    }
    if (report.modelsDeleted() != null) {
      totals.put("models_deleted", report.modelsDeleted());
    }
    Pruning pruning = report.pruning();
    if (pruning != null) {
      totals.put("published_folders_deleted", pruning.folders().size());
      totals.put("published_bytes_deleted", pruning.bytes());
      totals.put("foreign_files_kept", pruning.foreignFiles());
      totals.put("deleted_folders", pruning.folders());
    }
    return totals;
  }

  private static void describe(BatchResult report, PrintWriter out) {
    IngestResult ingest = report.ingest();
    if (ingest != null) {
      out.println(
          "Files: %d seen, %d ingested, %d unchanged, %d skipped, %d failed"
              .formatted(
                  ingest.seen(),
                  ingest.ingested(),
                  ingest.unchanged(),
                  ingest.skipped(),
                  ingest.failed()));
    }
    describeMatching(report, out);
    printProblems(report, out);
    GridResult grid = report.grid();
    if (grid != null && grid.families() > 0) {
      out.println(
          "Grid: %s for %s, %d of them impossible"
              .formatted(
                  Text.count(grid.points(), "point", "points"),
                  Text.count(grid.families(), "family", "families"),
                  grid.impossible()));
    }
    QueryStep.QueryStepResult queries = report.queries();
    if (queries != null) {
      out.println(
          "Sizing queries: %d answered, %d of them with nothing that fits"
              .formatted(queries.answered(), queries.withoutFit()));
    }
    describeDeleted(report, out);
    String runs = "Store: " + Text.count(report.runsStored(), "run", "runs");
    PublishResult publish = report.publish();
    SweepResult sweep = report.sweep();
    if (publish != null) {
      out.println(runs + " in " + Text.count(publish.manifest().families(), "family", "families"));
      describeAdvice(publish, out);
    } else if (sweep != null) {
      out.println(runs);
      out.println(
          "Advice for %d of %s. To see it, run jobfit publish."
              .formatted(sweep.recommendations(), Text.count(sweep.units(), "job", "jobs")));
    } else {
      out.println(runs);
    }
  }

  private static void describeDeleted(BatchResult report, PrintWriter out) {
    Long runs = report.runsDeleted();
    if (runs != null) {
      out.println("Deleted by --keep-days: " + Text.count(runs, "run", "runs"));
    }
    Long models = report.modelsDeleted();
    if (models != null) {
      out.println("Deleted by --keep-models: " + Text.count(models, "version", "versions"));
    }
    Pruning pruning = report.pruning();
    if (pruning != null) {
      out.println(
          "Deleted by --keep-published: %s, %s"
              .formatted(
                  Text.count(pruning.folders().size(), "folder", "folders"),
                  Text.count(pruning.bytes(), "byte", "bytes")));
      pruning.folders().forEach(folder -> out.println("  " + folder));
      if (pruning.foreignFiles() > 0) {
        out.println(
            "  Kept there: %s that jobfit did not write"
                .formatted(Text.count(pruning.foreignFiles(), "file", "files")));
      }
    }
  }

  /** A step that had nothing to do is mentioned only if it was run by itself. */
  private static void describeMatching(BatchResult report, PrintWriter out) {
    boolean alone = report.publish() == null;
    ExtractResult extract = report.extract();
    if (extract != null && (alone || extract.jarsSeen() > 0)) {
      out.println(
          "Jars: %d seen, %d analysed. Profiles to match against: %d"
              .formatted(extract.jarsSeen(), extract.jarsAnalysed(), extract.profiles()));
    }
    TrainResult train = report.train();
    if (train != null && (alone || !train.added().isEmpty())) {
      out.println(
          train.added().isEmpty()
              ? "Models: none trained, since there are too few families or nothing is new."
              : "Models: %d trained, %d of them accepted"
                  .formatted(train.added().size(), train.accepted()));
    }
    MatchResult match = report.match();
    if (match != null && (alone || match.probes() > 0)) {
      out.println(
          "Samples and new jobs: %d, of which %d matched"
              .formatted(match.probes(), match.matched()));
    }
  }

  private static void printProblems(BatchResult report, PrintWriter out) {
    IngestResult ingest = report.ingest();
    if (ingest != null) {
      printFiles("failed", ingest.failures(), ingest.failed(), out);
      if (!ingest.skips().isEmpty()) {
        printFiles("skipped", ingest.skips(), ingest.skipped(), out);
      }
    }
    for (String cluster : report.idleClusters()) {
      out.println(
          "No job history could be read for the cluster \"%s\". Check its paths."
              .formatted(cluster));
    }
    ExtractResult extract = report.extract();
    if (extract != null) {
      printSome(
          extract.unread().first(), extract.unread().count(), "the published functions.csv", out);
    }
    printSome(report.problems().first(), report.problems().count(), "the log", out);
    report.unmatched().forEach(line -> out.println(Text.plain(line)));
  }

  private static void printFiles(String outcome, List<Problem> files, long total, PrintWriter out) {
    printSome(
        files.stream()
            .limit(FILES_NAMED)
            .map(file -> "  %s %s: %s".formatted(outcome, file.path(), file.reason()))
            .toList(),
        total,
        "the published files.csv",
        out);
  }

  private static void printSome(List<String> lines, long total, String where, PrintWriter out) {
    lines.forEach(line -> out.println(Text.plain(line)));
    printRest(total - lines.size(), where, out);
  }

  private static void describeAdvice(PublishResult publish, PrintWriter out) {
    AdviceText text = new AdviceText(out, publish.manifest().clusters().size() > 1);
    new SiteText(text).print(publish.site());
    if (publish.best().total() == 0 && publish.unadvised().isEmpty()) {
      out.println();
      out.println("No job needs a change.");
    }
    section(
        "Recommendations, best first (80% intervals in brackets)",
        publish.best(), text::changes, "recommendations.csv", out);
    section(
        "Withheld, because the policy does not allow them",
        publish.withheld(),
        text::withheld,
        "withheld.csv",
        out);
    section(
        "No successful run to start from",
        publish.noBaseline(),
        text::summary,
        "families.csv",
        out);
    if (!publish.unadvised().isEmpty()) {
      out.println();
      out.println("Costliest findings of jobs without advice (all are in findings.csv):");
      for (FoundFault fault : publish.unadvised()) {
        out.println();
        out.println(
            Text.plain(
                "  %s  [%s, user %s]".formatted(fault.jobName(), fault.family(), fault.user())));
        text.wrapped("    ", fault.finding().detail() + " " + fault.finding().remedy());
      }
    }
    AdviceChangesText.print(publish.adviceChanges(), out);
    Manifest manifest = publish.manifest();
    long applied = manifest.units(Verdict.APPLIED);
    out.println();
    out.println(
        "%d to change, %s%d left alone, %d without a baseline, %d excluded by the policy."
            .formatted(
                manifest.units(Verdict.CHANGE),
                applied == 0 ? "" : applied + " running with their advice, ",
                manifest.units(Verdict.LEAVE_ALONE),
                manifest.units(Verdict.NO_BASELINE),
                manifest.units(Verdict.EXCLUDED)));
    manifest.clusters().values().stream()
        .filter(site -> site.spec().nodes() == null)
        .forEach(
            site ->
                out.println(
                    "The size of cluster \"%s\" was inferred from its history. Declare it with --cluster."
                        .formatted(site.spec().name())));
    out.println("Tables: " + publish.output());
    out.println("Report: " + publish.output() + "/" + PublishStep.REPORT);
  }

  private static void section(
      String heading, Top top, Consumer<Recommendation> entry, String table, PrintWriter out) {
    if (top.total() > 0) {
      out.println();
      out.println(heading + ":");
      top.shown().forEach(entry);
      printRest(top.total() - top.shown().size(), table, out);
    }
  }

  private static void printRest(long rest, String where, PrintWriter out) {
    if (rest > 0) {
      out.println("  ... and %d more, in %s".formatted(rest, where));
    }
  }
}
