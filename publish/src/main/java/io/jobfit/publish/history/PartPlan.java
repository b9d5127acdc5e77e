package io.jobfit.publish.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import io.jobfit.publish.folder.SharedParts;
import io.jobfit.publish.format.Tasks;
import io.jobfit.store.HistoryAccess;
import io.jobfit.store.HistoryScans;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.snapshot.SortedFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Cuts a history table into parts, and writes those that no earlier night has. A day is cut at the
 * keys that have a certain hash, so the parts depend on the rows alone, and a new, changed or
 * deleted row affects only its own. The driver sees a line for each part.
 */
final class PartPlan {
  private final JavaRDD<HistoryKey> keys;
  private final Broadcast<NavigableSet<PartStart>> cuts;
  private final List<Part> parts;

  /** Its path has no extension. */
  record Part(PartStart start, PartContent content, String path) {}

  /** Writes the files of one part on an executor, and returns their lengths by their paths. */
  interface PartWriter extends Serializable {
    Map<String, Long> write(String path, List<HistoryKey> rows, HistoryAccess store)
        throws IOException;
  }

  /** Finds the part of a row, on an executor. */
  record Locator(
      Broadcast<NavigableSet<PartStart>> cuts, Broadcast<Map<PartStart, Integer>> numbers)
      implements Serializable {
    /** -1 if it is none of the numbered ones. */
    int numberOf(HistoryKey row) {
      return numbers.value().getOrDefault(PartStart.of(row, cuts.value()), -1);
    }
  }

  /**
   * The keys are read three times, so persist them.
   *
   * @param layout all that the files depend on beside their rows
   */
  PartPlan(String name, String layout, JavaRDD<HistoryKey> keys, int meanRows, SharedParts shared) {
    Broadcast<NavigableSet<PartStart>> within =
        JavaSparkContext.fromSparkContext(keys.context())
            .<NavigableSet<PartStart>>broadcast(
                new TreeSet<>(
                    keys.filter(
                            row ->
                                Hashing.murmur3_128().hashBytes(row.key().getBytes(UTF_8)).asLong()
                                        % meanRows
                                    == 0)
                        .map(PartStart::at)
                        .collect()));
    this.keys = keys;
    this.cuts = within;
    this.parts =
        new TreeMap<>(
                keys.mapToPair(
                        row -> new Tuple2<>(PartStart.of(row, within.value()), PartContent.of(row)))
                    .reduceByKey(PartContent::plus, 1)
                    .collectAsMap())
            .entrySet().stream()
                .map(
                    part ->
                        new Part(
                            part.getKey(),
                            part.getValue(),
                            shared.path(
                                name,
                                part.getKey().epochDay(),
                                String.join(
                                    "\n",
                                    layout,
                                    part.getKey().cluster(),
                                    part.getValue().firstKey(),
                                    part.getValue().rows() + " " + part.getValue().digest()))))
                .toList();
  }

  /** In the table's order. */
  List<Part> parts() {
    return parts;
  }

  /** Numbers these parts from 0. */
  Locator locator(List<Part> some) {
    Map<PartStart, Integer> numbers = new HashMap<>();
    some.forEach(part -> numbers.put(part.start(), numbers.size()));
    return new Locator(cuts, JavaSparkContext.fromSparkContext(keys.context()).broadcast(numbers));
  }

  /** Names every part's files for tonight, and writes those that are missing. */
  void write(List<String> extensions, PartWriter writer, SharedParts shared, HistoryScans store) {
    // The tasks take them in turns, so the largest come first.
    List<Part> missing =
        parts.stream()
            .filter(
                part ->
                    !shared.reuse(
                        extensions.stream().map(extension -> part.path() + extension).toList()))
            .sorted(Comparator.comparingLong(part -> -part.content().rows()))
            .toList();
    if (missing.isEmpty()) {
      return;
    }
    Locator locator = locator(missing);
    List<String> paths = missing.stream().map(Part::path).toList();
    JavaRDD<Tuple2<Integer, Iterable<HistoryKey>>> groups =
        keys.keyBy(locator::numberOf)
            .filter(row -> row._1() >= 0)
            .groupByKey(new HashPartitioner(Math.min(missing.size(), Tasks.perStage(keys))))
            .map(group -> group);
    store
        .flatMap(
            groups,
            (group, access) -> {
              List<HistoryKey> rows = Lists.newArrayList(group._2());
              rows.sort(Comparator.comparing(HistoryKey::key, SortedFile.KEY_ORDER));
              return List.of(writer.write(paths.get(group._1()), rows, access));
            })
        .collect()
        .forEach(lengths -> lengths.forEach(shared::add));
  }
}
