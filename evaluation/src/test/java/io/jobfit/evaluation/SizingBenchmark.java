package io.jobfit.evaluation;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.QueryFiles;
import io.jobfit.cli.options.RunSources;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.Sizer;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.core.timings.Timings;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Times the search on the corpus's 20 real jobs, over 100 types and 2 to 200 nodes, and measures it
 * against tuning every cluster of a small space and 200 of the large one.
 */
final class SizingBenchmark {
  private static final String DEADLINE = "12h";

  private SizingBenchmark() {}

  public static void main(String[] args) throws Exception {
    RunSources sources = RunSources.of(List.of(Recordings.corpus().toString()), null);
    NodeCatalogue catalogue = hundredTypes();
    Policy policy =
        PolicyFile.read(
            Files.writeString(
                Files.createTempFile("policy", ".yaml"),
                "allow_single_reducer_change: true\nallow_partitioned_reducer_change: true"),
            InstalledEngines.ALL.settings());
    Sizer sizer =
        new Sizer(
            sources.jobs(),
            new NodeEvidence(catalogue, Timings.NONE, Map.of()),
            policy,
            InstalledEngines.ALL.simulator());
    String workload =
        sources.fromFiles().stream()
            .filter(run -> run.purpose() == RunPurpose.PRODUCTION)
            .collect(Collectors.toMap(JobRun::name, JobRun::family, (a, b) -> a, TreeMap::new))
            .values()
            .stream()
            .map(family -> "- {job: " + family + ", input_scale: 2000}\n")
            .collect(
                Collectors.joining(
                    "",
                    "workload:\n",
                    "settings: '*'\nminimize: cost\nsubject_to: {time: " + DEADLINE + "}\n"));
    Query large = QueryFiles.ofText(workload + "nodes: 2..200\nnode_types: '*'", catalogue);
    Query small =
        QueryFiles.ofText(
            workload
                + "nodes: [8, 12, 16, 20, 24, 28, 32, 40]\n"
                + "node_types: [m5.2xlarge, c5.4xlarge, r5.2xlarge, m7g.2xlarge]",
            catalogue);
    System.out.printf("%d jobs, %d types%n", large.workload().size(), large.types().size());
    time("large space, searched", () -> sizer.answer(large));
    time("small space, searched", () -> sizer.answer(small));
    time("small space, all tuned", () -> sizer.answerBySampling(small, Integer.MAX_VALUE, 1));
    time("large space, 200 tuned", () -> sizer.answerBySampling(large, 200, 1));
  }

  /** jobfit's own, and generated sizes between theirs. */
  private static NodeCatalogue hundredTypes() {
    List<NodeType> types = new ArrayList<>(NodeCatalogue.builtIn().matching("*"));
    for (int factor : new int[] {3, 6}) {
      for (NodeType one : NodeCatalogue.builtIn().matching("*.xlarge")) {
        if (one.offered() && types.size() < 100) {
          types.add(
              new NodeType(
                  one.family() + "." + factor + "xlarge",
                  one.vcpus() * factor,
                  one.cores() * factor,
                  one.ramGib() * factor,
                  0,
                  one.speed(),
                  one.networkGbit() * factor,
                  one.diskGbit() * factor,
                  one.slots(),
                  one.usdPerHour() * factor,
                  true));
        }
      }
    }
    return new NodeCatalogue("generated", types);
  }

  private static void time(String what, Supplier<SizingResult> work) {
    long start = System.nanoTime();
    SizingResult answer = work.get();
    System.out.printf(
        "%s: %.1f s, %d of %d estimated. %s%n",
        what,
        (System.nanoTime() - start) / 1e9,
        answer.candidates().size(),
        answer.space(),
        answer.summary());
  }
}
