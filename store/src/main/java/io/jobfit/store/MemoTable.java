package io.jobfit.store;

import io.jobfit.core.Problems;
import io.jobfit.core.run.UnitKey;
import io.jobfit.store.ResultTable.Kind;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.Memo;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Lets a step work only on the families or scripts whose inputs have changed. A memo is deleted
 * before its results change and written after them, so a run that is killed only leaves work to do.
 */
public record MemoTable(SparkTables tables, String step) {
  private static final int MEMOS_PER_CALL = 200;

  /** The results for one family or script, and what they rest on. */
  public record Done<T>(Memo memo, List<T> results) implements Serializable {}

  /** Whether the results of a stored memo will do. */
  public interface Check extends Serializable {
    boolean serves(Memo stored, Memo wanted);
  }

  /** Where the results go. */
  public interface Output<T> {
    /** Stores these in place of all but those of the memos that were kept. */
    void replace(JavaRDD<T> results, JavaRDD<Memo> kept) throws IOException;

    /** Rows whose keys start with their memo's. */
    static <T> Output<T> in(ResultTable<T> table) {
      return (results, kept) -> {
        table.retain(kept.map(Memo::key));
        table.save(results);
      };
    }
  }

  /**
   * What is stored after an update.
   *
   * @param redone how many families or scripts were worked on
   */
  public record Totals(long redone, List<Long> counts, Problems problems) implements Serializable {
    private static final Totals NONE = new Totals(0, List.of(), Problems.NONE);

    /** The sum of the memos' counts at this position. */
    public long count(int position) {
      return position < counts.size() ? counts.get(position) : 0;
    }

    private Totals plus(Totals other) {
      return new Totals(
          redone + other.redone,
          IntStream.range(0, Math.max(counts.size(), other.counts.size()))
              .mapToObj(i -> count(i) + other.count(i))
              .toList(),
          problems.plus(other.problems));
    }
  }

  /** Leaves results for all that are wanted, and for no others. */
  public <T> Totals update(
      JavaRDD<Memo> wanted,
      Check check,
      Function<JavaRDD<Memo>, JavaRDD<Done<T>>> work,
      Output<T> output)
      throws IOException {
    Kind<Memo> kind = ResultTable.memos(step);
    ResultTable<Memo> memos = new ResultTable<>(tables, kind);
    JavaRDD<Tuple2<Boolean, byte[]>> looked =
        tables
            .inBatches(
                wanted,
                MEMOS_PER_CALL,
                (some, results, runs) ->
                    lookUp(some, results.find(kind, some.stream().map(Memo::key).toList()), check))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    JavaRDD<Memo> kept = looked.filter(Tuple2::_1).map(one -> Codecs.MEMO.decode(one._2()));
    JavaRDD<Done<T>> done =
        work.apply(looked.filter(one -> !one._1()).map(one -> Codecs.MEMO.decode(one._2())))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      Totals totals =
          kept.map(memo -> new Totals(0, memo.counts(), memo.problems()))
              .union(done.map(one -> new Totals(1, one.memo().counts(), one.memo().problems())))
              .fold(Totals.NONE, Totals::plus);
      memos.retain(kept.map(Memo::key));
      output.replace(done.flatMap(one -> one.results().iterator()), kept);
      memos.save(done.map(Done::memo));
      return totals;
    } finally {
      done.unpersist(false);
      looked.unpersist(false);
    }
  }

  /** For each, the stored memo if that is kept, or else the wanted one. */
  private static List<Tuple2<Boolean, byte[]>> lookUp(
      List<Memo> wanted, Map<UnitKey, Memo> stored, Check check) {
    List<Tuple2<Boolean, byte[]>> looked = new ArrayList<>();
    for (Memo one : wanted) {
      Optional<Memo> kept =
          Optional.ofNullable(stored.get(one.key())).filter(known -> check.serves(known, one));
      looked.add(new Tuple2<>(kept.isPresent(), Codecs.MEMO.encode(kept.orElse(one))));
    }
    return looked;
  }
}
