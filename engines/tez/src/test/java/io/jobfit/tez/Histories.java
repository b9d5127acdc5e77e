package io.jobfit.tez;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.tez.reader.TezLogReader;
import io.jobfit.tez.run.TezRun;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Real history, and a way to read files that are held in memory. */
final class Histories {
  private static final Path ROOT = Path.of(System.getProperty("jobfit.root"));

  private Histories() {}

  /**
   * The project's two sessions of Hive 4.1 on Tez 0.10.5, in the form {@code text}, {@code
   * protobuf} or {@code timeline}.
   */
  static Map<String, byte[]> recorded(String form) throws IOException {
    return unpack(ROOT.resolve("test-resources/tez.tar.xz"), form + "/");
  }

  /** Two sessions of a query with longer tasks: with container reuse, and without. */
  static Map<String, byte[]> reusePair() throws IOException {
    return unpack(ROOT.resolve("test-resources/tez-reuse.tar.xz"), "");
  }

  /** Hive 1.2 on Tez 0.7. A test that needs it is skipped where it is absent. */
  static Map<String, byte[]> tpcds(String folder) throws IOException {
    Path archive = ROOT.resolve("../shared/data/tez-tpcds.tar.xz").normalize();
    assumeTrue(Files.exists(archive), () -> archive + " is absent");
    return unpack(archive, "tez-tpcds/" + folder);
  }

  private static Map<String, byte[]> unpack(Path archive, String prefix) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (var tar =
        new TarArchiveInputStream(
            new XZCompressorInputStream(new BufferedInputStream(Files.newInputStream(archive))))) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (entry.isFile() && entry.getName().startsWith(prefix)) {
          files.put(entry.getName(), tar.readAllBytes());
        }
      }
    }
    return files;
  }

  static List<LogContent> read(Map<String, byte[]> files) {
    TezLogReader reader = new TezLogReader();
    List<SourceFile> all =
        files.keySet().stream().sorted().map(path -> new SourceFile(path, 1, 1)).toList();
    Map<String, List<SourceFile>> parts =
        all.stream().collect(Collectors.groupingBy(file -> reader.partOf(file).orElse("")));
    return all.stream()
        .map(
            file ->
                reader.read(
                    file,
                    "c",
                    key -> parts.getOrDefault(key, List.of()),
                    path -> new ByteArrayInputStream(files.get(path))))
        .toList();
  }

  static List<TezRun> runs(Map<String, byte[]> files) {
    return read(files).stream()
        .flatMap(content -> content.jobs().stream())
        .map(job -> (TezRun) job.run())
        .sorted(JobRun.OLDEST_FIRST)
        .toList();
  }

  /** The cause for each file that is not whole. */
  static List<String> problems(Map<String, byte[]> files) {
    List<String> problems = new ArrayList<>();
    for (LogContent content : read(files)) {
      if (content.verdict() != FileVerdict.WHOLE) {
        problems.add(content.reason());
      }
      content.jobs().stream()
          .flatMap(job -> job.companions().stream())
          .filter(part -> part.verdict() != FileVerdict.WHOLE)
          .forEach(part -> problems.add(part.reason()));
    }
    return problems;
  }

  static ClusterContext cluster(List<TezRun> runs) {
    return runs.stream()
        .map(TezEngine.INSTANCE::clusterStats)
        .reduce(ClusterContext.unknown("c"), ClusterContext::plus, ClusterContext::plus);
  }

  /** From this run alone. */
  static JobPredictor.Scenario whatIf(TezRun run, Map<String, String> settings) {
    return TezEngine.INSTANCE
        .modeler(cluster(List.of(run)))
        .predictor(run, List.of(run), Policy.DEFAULT)
        .scenario(WhatIf.of(List.copyOf(settings.entrySet()), 1, null));
  }

  static Recommendation advice(List<TezRun> runs) {
    return new Advisor<>(TezEngine.INSTANCE, cluster(runs), Policy.DEFAULT).advise(runs);
  }
}
