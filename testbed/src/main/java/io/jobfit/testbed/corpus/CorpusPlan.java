package io.jobfit.testbed.corpus;

import io.jobfit.testbed.corpus.CorpusRun.Data;
import io.jobfit.testbed.corpus.CorpusRun.Kind;
import io.jobfit.workloads.jobs.CorpusWorkloads;
import io.jobfit.workloads.jobs.Stage;
import io.jobfit.workloads.jobs.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The runs that make up the corpus, in the order of recording. */
final class CorpusPlan {
  static final String BASE = "base";

  static final String REDUCERS = "mapreduce.job.reduces";
  private static final String SORT_MB = "mapreduce.task.io.sort.mb";

  /** The jobs that run under every variant, with what each variant needs to know of them. */
  private static final List<Swept> SWEPT =
      List.of(
          new Swept("word-count", true, 2),
          new Swept("cooccurrence-pairs", true, 0.625),
          new Swept("sort", false, 7.5),
          new Swept("join", false, 5.5));

  private record Swept(String workload, boolean hasCombiner, double smallSplitMb) {}

  private CorpusPlan() {}

  static List<CorpusRun> runs() {
    List<CorpusRun> runs = new ArrayList<>();
    addSweep(runs, Data.SMALL, 1);
    for (Data data : List.of(Data.SMALL, Data.LARGE)) {
      addBase(runs, CorpusWorkloads.all(), data);
    }
    for (Kind kind : List.of(Kind.PROFILED, Kind.SAMPLE)) {
      runs.add(
          variant(
              "cooccurrence-pairs",
              Data.SMALL,
              "window-4",
              Map.of("workload.cooccurrence.window", "4"),
              kind));
    }
    // The sweep has some of the base runs already.
    Set<String> folders = new HashSet<>();
    runs.removeIf(run -> !folders.add(run.folder()));
    return runs;
  }

  /** Hadoop's own jobs, on which no matcher was designed. */
  static List<CorpusRun> heldOut() {
    List<CorpusRun> runs = new ArrayList<>();
    for (Data data : List.of(Data.SMALL, Data.LARGE)) {
      addBase(runs, CorpusWorkloads.ofHadoop(), data);
    }
    return runs;
  }

  /** The variants with longer tasks. */
  static List<CorpusRun> longTasks() {
    List<CorpusRun> runs = new ArrayList<>();
    addSweep(runs, Data.LONG, Data.LONG_TO_SMALL);
    return runs;
  }

  /** A stage that feeds another has two reducers, so that the next one has two maps. */
  static CorpusRun base(Workload workload, String stage, Data data, Kind kind) {
    boolean last = workload.stages().get(workload.stages().size() - 1).name().equals(stage);
    Map<String, String> settings =
        CorpusWorkloads.isPig(workload)
            ? Map.of("pig.splitCombination", "false", "pig.jobcontrol.sleep", "100")
            : Map.of(REDUCERS, last ? "1" : "2");
    return new CorpusRun(workload, stage, data, BASE, settings, kind);
  }

  static boolean isSwept(CorpusRun run) {
    return run.data() != Data.LARGE
        && run.kind() != Kind.SAMPLE
        && SWEPT.stream().anyMatch(job -> job.workload().equals(run.workload().name()));
  }

  private static void addBase(List<CorpusRun> runs, List<Workload> workloads, Data data) {
    for (Kind kind : List.of(Kind.PROFILED, Kind.SAMPLE)) {
      for (Workload workload : workloads) {
        // Pig writes where its script says, so a sample could not be kept from the real output.
        if (kind != Kind.SAMPLE || !CorpusWorkloads.isPig(workload)) {
          workload.stages().forEach(stage -> runs.add(base(workload, stage.name(), data, kind)));
        }
      }
    }
  }

  /** A job's runs follow each other, so that the machine drifts less between them. */
  private static void addSweep(List<CorpusRun> runs, Data data, int timesSmall) {
    for (Swept job : SWEPT) {
      Map<String, Map<String, String>> variants = new LinkedHashMap<>(Map.of(BASE, Map.of()));
      variants.putAll(variants(job, timesSmall));
      variants.forEach(
          (name, settings) -> {
            for (Kind kind : List.of(Kind.PLAIN, Kind.PROFILED)) {
              runs.add(variant(job.workload(), data, name, settings, kind));
            }
          });
    }
  }

  private static Map<String, Map<String, String>> variants(Swept job, int timesSmall) {
    Map<String, Map<String, String>> variants = new LinkedHashMap<>();
    variants.put("spills", Map.of(SORT_MB, "4"));
    variants.put("merge-passes", Map.of(SORT_MB, "1", "mapreduce.task.io.sort.factor", "3"));
    variants.put("deflate", Map.of("mapreduce.map.output.compress", "true"));
    if (job.hasCombiner()) {
      variants.put("no-combiner", Map.of(Stage.COMBINER, "false"));
    } else {
      variants.put(
          "gzip-output",
          Map.of(
              "mapreduce.output.fileoutputformat.compress",
              "true",
              "mapreduce.output.fileoutputformat.compress.codec",
              "org.apache.hadoop.io.compress.GzipCodec"));
    }
    variants.put("three-reducers", Map.of(REDUCERS, "3"));
    // The old API takes a number of maps, and the new one a size.
    variants.put(
        "small-splits",
        Map.of(
            "mapreduce.job.maps",
            "4",
            "mapreduce.input.fileinputformat.split.maxsize",
            Long.toString((long) (job.smallSplitMb() * timesSmall * (1 << 20)))));
    variants.put(
        "snappy-on-disk",
        Map.of(
            SORT_MB,
            "8",
            REDUCERS,
            "2",
            "mapreduce.map.output.compress",
            "true",
            "mapreduce.map.output.compress.codec",
            "org.apache.hadoop.io.compress.SnappyCodec",
            "mapreduce.reduce.shuffle.input.buffer.percent",
            "0.01",
            Stage.COMBINER,
            "false"));
    return variants;
  }

  private static CorpusRun variant(
      String name, Data data, String variant, Map<String, String> changes, Kind kind) {
    Workload workload = CorpusWorkloads.named(name);
    String stage = workload.stages().get(0).name();
    Map<String, String> settings = new TreeMap<>(base(workload, stage, data, kind).settings());
    settings.putAll(changes);
    return new CorpusRun(workload, stage, data, variant, settings, kind);
  }
}
