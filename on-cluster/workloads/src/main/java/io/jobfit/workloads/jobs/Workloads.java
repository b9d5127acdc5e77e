package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Documents;
import io.jobfit.workloads.data.Pages;
import io.jobfit.workloads.data.Sales;
import io.jobfit.workloads.data.SortRecords;
import java.util.Arrays;
import java.util.List;

/** The workloads of the Elastisizer's Table 6, which the training benchmarks run. */
public final class Workloads {
  private Workloads() {}

  public static List<Workload> all() {
    return Arrays.asList(
        new Workload("word-count", text(11_000), JavaStage.newApi("count", WordCount::define)),
        new Workload(
            "cooccurrence-pairs",
            text(3_500),
            JavaStage.newApi("pairs", CooccurrencePairs::define)),
        new Workload(
            "tf-idf",
            text(7_000),
            JavaStage.newApi(TfIdf.TERM_COUNTS, TfIdf::defineTermCounts),
            JavaStage.newApi(TfIdf.DOCUMENT_LENGTHS, TfIdf::defineDocumentLengths),
            JavaStage.newApi("weights", TfIdf::defineWeights)),
        new Workload(
            "link-graph", Pages::generate, JavaStage.oldApi("backlinks", LinkGraph::define)),
        new Workload("join", Sales::generate, JavaStage.newApi("join", Join::define)),
        new Workload("sort", SortRecords::generate, JavaStage.oldApi("sort", Sort::define)));
  }

  public static Workload named(String name) {
    return named(name, all());
  }

  static Workload named(String name, List<Workload> known) {
    return known.stream()
        .filter(workload -> workload.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no workload \"" + name + "\". The workloads are " + known + "."));
  }

  static Workload.Generator text(int documentsPerFile) {
    return folder -> Documents.generate(folder, documentsPerFile);
  }
}
