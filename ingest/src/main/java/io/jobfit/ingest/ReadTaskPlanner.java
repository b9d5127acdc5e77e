package io.jobfit.ingest;

import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.SourceFile;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Decides which histories to read, and finds their configurations and traces by job id. */
record ReadTaskPlanner(LogReaders readers) implements Serializable {
  /** What one of a history's jobs has to say about it. */
  private record Lead(String jobId, List<SourceFile> companions, boolean touched)
      implements Serializable {}

  /**
   * The histories that are new or changed, or that share a job with a file that is: a late
   * configuration or trace completes a run, and a second history competes with the first.
   */
  JavaRDD<ReadTask> due(JavaRDD<ListedFile> files) {
    return assign(files, false);
  }

  /** Assigns these histories, whatever the ledger says. */
  JavaRDD<ReadTask> all(JavaRDD<ListedFile> histories, JavaRDD<ListedFile> files) {
    return assign(histories.union(files.filter(file -> !isHistory(file))), true);
  }

  private JavaRDD<ReadTask> assign(JavaRDD<ListedFile> files, boolean all) {
    int partitions = files.getNumPartitions();
    JavaPairRDD<String, Lead> leads =
        files
            .flatMapToPair(this::byJob)
            .groupByKey(partitions)
            .flatMapToPair(job -> leads(job._1(), job._2()).iterator());
    return files
        .filter(this::isHistory)
        .keyBy(history -> history.file().path())
        .cogroup(leads, partitions)
        .values()
        .flatMap(both -> ifDue(both._1().iterator().next(), both._2(), all).iterator());
  }

  /** The file, and whether it has changed, under each of its jobs and the log it is a part of. */
  private Iterator<Tuple2<String, Tuple2<SourceFile, Boolean>>> byJob(ListedFile listed) {
    Tuple2<SourceFile, Boolean> file = new Tuple2<>(listed.file(), listed.touchesItsJob(readers));
    return listed.groups(readers).map(job -> new Tuple2<>(job, file)).iterator();
  }

  private List<Tuple2<String, Lead>> leads(
      String jobId, Iterable<Tuple2<SourceFile, Boolean>> files) {
    List<SourceFile> companions = new ArrayList<>();
    List<SourceFile> histories = new ArrayList<>();
    boolean touched = false;
    for (Tuple2<SourceFile, Boolean> file : files) {
      (readers.asCompanion(file._1()).isEmpty() ? histories : companions).add(file._1());
      if (readers.partOf(file._1()).filter(jobId::equals).isPresent()) {
        companions.add(file._1());
      }
      touched |= file._2();
    }
    Lead lead = new Lead(jobId, companions, touched);
    return histories.stream().map(history -> new Tuple2<>(history.path(), lead)).toList();
  }

  private List<ReadTask> ifDue(ListedFile history, Iterable<Lead> leads, boolean all) {
    Map<String, List<SourceFile>> companions = new HashMap<>();
    boolean touched = all;
    for (Lead lead : leads) {
      companions.put(lead.jobId(), lead.companions());
      touched |= lead.touched();
    }
    ReadTask assignment = new ReadTask(history.file(), companions);
    SourceEntry known = history.known();
    if (touched || known == null) {
      return List.of(assignment);
    }
    // The configuration may have come in a run that was not shown the history.
    FileStamp conf = assignment.nearestConf(known.jobIds(), readers);
    return conf == null || conf.equals(known.conf()) ? List.of() : List.of(assignment);
  }

  private boolean isHistory(ListedFile listed) {
    return readers.asCompanion(listed.file()).isEmpty();
  }
}
