package io.jobfit.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerFiles;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.format.KeptRows;
import io.jobfit.publish.table.AdviceChanges;
import io.jobfit.publish.table.OutcomeTables;
import io.jobfit.publish.table.OutcomeTables.Version;
import io.jobfit.publish.table.Ranking;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Publishes the tuner's files, advice to paste, outcomes, and what changed since last night. */
final class AdviceWriter {
  /** The tuner reads one part for each job. */
  private static final int SUBJECTS_PER_PART = 200;

  private final SparkSession spark;
  private final Store store;
  private final Folder folder;
  private final JavaRDD<Recommendation> answers;
  private final JavaRDD<OutcomeTables.Snippet> snippets;
  private final JavaRDD<Version> versions;
  private final JavaRDD<AdviceChanges.Item> items;

  AdviceWriter(
      SparkSession spark,
      Store store,
      Folder folder,
      JavaRDD<Recommendation> answers,
      JavaRDD<AdviceHistory> past,
      KeptRows kept) {
    this.spark = spark;
    this.store = store;
    this.folder = folder;
    this.answers = answers;
    Engines engines = store.engines();
    snippets = changing(answers).flatMap(advice -> OutcomeTables.snippets(advice, engines));
    versions = kept.of(past.flatMap(AdviceWriter::versions));
    items =
        kept.of(
            store
                .results(spark, ResultTable.PUBLISHED)
                .all()
                .keyBy(Ranking::key)
                .cogroup(
                    answers.keyBy(Ranking::key), versions.keyBy(one -> Ranking.key(one.advice())))
                .values()
                .flatMap(one -> AdviceChanges.items(first(one._1()), first(one._2()), one._3())));
  }

  List<TableRows<?>> tables() {
    return List.of(
        OutcomeTables.paste().of(snippets),
        OutcomeTables.outcomes().of(versions),
        OutcomeTables.changes().of(items));
  }

  /** Writes the files that are not tables. */
  AdviceChanges write() throws IOException {
    writeForTheTuner(answers.count());
    Folder to = folder;
    snippets.foreach(
        one -> {
          to.write(one.file(), one.text().getBytes(UTF_8));
          String restore = one.restoreFile();
          if (restore != null) {
            to.write(restore, one.restoreText().getBytes(UTF_8));
          }
        });
    return AdviceChanges.of(items, versions);
  }

  /** To be called once the folder is the latest. If that never happens, the news is told again. */
  void rememberAsPublished() {
    store.results(spark, ResultTable.PUBLISHED).replace(changing(answers));
  }

  private static Optional<Recommendation> first(Iterable<Recommendation> some) {
    return Optional.ofNullable(Iterables.getFirst(some, null));
  }

  private static JavaRDD<Recommendation> changing(JavaRDD<Recommendation> answers) {
    return answers.filter(advice -> !advice.changes().isEmpty());
  }

  private static Iterator<Version> versions(AdviceHistory past) {
    return past.versions().stream()
        .map(
            one ->
                new Version(
                    one.advice(), one.outcome(), one.advice().version().equals(past.current())))
        .iterator();
  }

  /** An entry's line by its own key, and a copy by each of its submissions. */
  private static Iterator<Tuple2<String, String>> withSubmissions(Tuple2<String, String> entry) {
    return Stream.concat(
            Stream.of(entry),
            TunerEntry.of(entry._2()).submissions.keySet().stream()
                .map(key -> new Tuple2<>(key, TunerEntry.submissionPrefix(key) + entry._2())))
        .iterator();
  }

  /** With no sweep yet there is no header, and the tuner takes the advice for missing. */
  private void writeForTheTuner(long units) throws IOException {
    Optional<String> header = store.meta().tunerHeader();
    if (header.isEmpty()) {
      return;
    }
    int parts = Math.toIntExact(1 + units / SUBJECTS_PER_PART);
    Folder to = folder;
    store
        .recommendations(spark)
        .forTheTuner()
        .flatMapToPair(AdviceWriter::withSubmissions)
        .mapToPair(entry -> new Tuple2<>(TunerFiles.partOf(entry._1(), parts), entry._2()))
        .partitionBy(new HashPartitioner(parts))
        .values()
        .mapPartitionsWithIndex(
            (part, lines) -> {
              to.write(
                  TunerFiles.part(part),
                  TunerFiles.sealed(Lists.newArrayList(lines).stream().sorted().toList()));
              return List.of(part).iterator();
            },
            false)
        .count();
    folder.write(
        TunerFiles.HEADER, TunerFiles.sealed(List.of(header.get(), Integer.toString(parts))));
  }
}
