package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Baskets;
import io.jobfit.workloads.data.Genome;
import io.jobfit.workloads.data.PageViews;
import io.jobfit.workloads.data.Ratings;
import java.util.Arrays;
import java.util.List;

/** The workloads of the recorded corpus: those of the training benchmarks, and PStorM's. */
public final class CorpusWorkloads {
  private CorpusWorkloads() {}

  public static List<Workload> all() {
    return Arrays.asList(
        Workloads.named("word-count"),
        Workloads.named("cooccurrence-pairs"),
        new Workload(
            "cooccurrence-stripes",
            Workloads.text(4_000),
            JavaStage.newApi("stripes", CooccurrenceStripes::define)),
        new Workload(
            "inverted-index",
            Workloads.text(9_000),
            JavaStage.oldApi("index", InvertedIndex::define)),
        new Workload(
            "bigram-frequency",
            Workloads.text(4_000),
            JavaStage.oldApi("frequencies", BigramFrequency::define)),
        Workloads.named("tf-idf"),
        Workloads.named("link-graph"),
        Workloads.named("sort"),
        Workloads.named("join"),
        new Workload(
            "frequent-itemsets",
            Baskets::generate,
            JavaStage.newApi(FrequentItemsets.ITEMS, FrequentItemsets::defineItems),
            JavaStage.newApi(FrequentItemsets.PRUNE, FrequentItemsets::definePrune),
            JavaStage.newApi("itemsets", FrequentItemsets::defineItemsets)),
        new Workload(
            "collaborative-filtering",
            Ratings::generate,
            JavaStage.newApi(
                CollaborativeFiltering.FAVOURITES, CollaborativeFiltering::defineFavourites),
            JavaStage.newApi("similarities", CollaborativeFiltering::defineSimilarities)),
        new Workload(
            "read-aligner", Genome::generate, JavaStage.newApi("align", ReadAligner::define)),
        new Workload("pig-revenue", PageViews::generate, new PigStage("revenue", PageViews.VIEWS)),
        new Workload(
            "pig-audience",
            PageViews::generateWithUsers,
            new PigStage("audience", PageViews.VIEWS, PageViews.USERS)),
        new Workload(
            "pig-interests", PageViews::generate, new PigStage("interests", PageViews.VIEWS)));
  }

  /** Jobs from Hadoop's own examples and library, which need {@code hadoop-mapreduce-examples}. */
  public static List<Workload> ofHadoop() {
    return HadoopExamples.all();
  }

  public static Workload named(String name) {
    return Workloads.named(name, name.startsWith(HadoopExamples.PREFIX) ? ofHadoop() : all());
  }

  public static boolean isPig(Workload workload) {
    return workload.stages().get(0) instanceof PigStage;
  }
}
