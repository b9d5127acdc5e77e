package io.jobfit.evaluation.matchers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Runs with their true identities, which no matcher gets to see. */
record Corpus(List<Case> cases, ClusterContext context, Predicate<Case> probed) {
  private static final String BASE = "base";

  /** A run, and what it is a run of. */
  record Case(String job, String data, String variant, Run run, List<Features> features) {
    Features probe() {
      return features.get(0);
    }

    boolean isTwinOf(Case other) {
      return job.equals(other.job) && data.equals(other.data);
    }

    /** Whether both name the same mapper, or the same reducer. */
    boolean sharesClass(Case other, TaskType side) {
      String own = probe().taskFeatures(side).names().get(Category.function(side));
      return own != null
          && own.equals(other.probe().taskFeatures(side).names().get(Category.function(side)));
    }
  }

  /**
   * Joins the runs to the folder's {@code index.csv}. Runs that were not profiled are left out.
   *
   * @throws BadInputException if the index is missing, or names no sample among the runs
   */
  static Corpus of(Path folder, List<Run> runs, CodeLibrary code) throws IOException {
    Path index = folder.resolve("index.csv");
    if (!Files.isRegularFile(index)) {
      throw new BadInputException(index + " is missing. Give the folder of an unpacked corpus.");
    }
    Map<String, Run> byId = new HashMap<>();
    runs.stream().filter(Run::profiled).forEach(run -> byId.put(run.jobId(), run));
    List<Case> cases = new ArrayList<>();
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().build();
    try (CSVParser rows = CSVParser.parse(index, UTF_8, format)) {
      for (CSVRecord row : rows) {
        Run run = byId.get(row.get("job_id"));
        if (run != null) {
          String job = row.get("workload") + "/" + row.get("stage");
          cases.add(
              new Case(
                  job,
                  row.get("data_set"),
                  row.get("variant"),
                  run,
                  FeatureExtractor.of(run, code)));
        }
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(index + ": " + e.getMessage(), e);
    }
    cases.sort(
        Comparator.comparing(Case::job).thenComparing(Case::data).thenComparing(Case::variant));
    // The nodes are those of all runs, but no job's costs may reach another's model.
    ClusterContext context =
        new ClusterContext(
            ClusterSpec.undeclared(ClusterSpec.DEFAULT_NAME),
            ClusterStatsCollector.of(runs).withoutCosts());
    Corpus corpus = new Corpus(cases, context, one -> true);
    if (corpus.samples().isEmpty()) {
      throw new BadInputException(index + " names no sample whose job has a profiled run too.");
    }
    return corpus;
  }

  /** A store of both, which only the other's samples probe. */
  Corpus probedBy(Corpus heldOut) {
    Set<String> jobs = heldOut.cases.stream().map(Case::job).collect(Collectors.toSet());
    return new Corpus(
        Stream.concat(cases.stream(), heldOut.cases.stream()).toList(),
        heldOut.context,
        one -> jobs.contains(one.job()));
  }

  /** One full profile of each job on each data set. */
  List<Case> stored() {
    return cases.stream().filter(one -> one.variant().equals(BASE) && !isSample(one)).toList();
  }

  List<Case> samples() {
    return cases.stream()
        .filter(one -> one.variant().equals(BASE) && isSample(one))
        .filter(probed)
        .filter(one -> stored().stream().anyMatch(one::isTwinOf))
        .toList();
  }

  /** Samples of a stored job's code that was told to do something else. */
  List<Case> otherParameters() {
    return cases.stream()
        .filter(one -> !one.variant().equals(BASE) && isSample(one))
        .filter(probed)
        .toList();
  }

  Case twinOf(Case sample) {
    return stored().stream().filter(sample::isTwinOf).findFirst().orElseThrow();
  }

  Case caseOf(Features.Identity run) {
    return cases.stream()
        .filter(one -> one.run().jobId().equals(run.jobId()))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isSample(Case one) {
    return one.run().purpose() == RunPurpose.SAMPLE;
  }
}
