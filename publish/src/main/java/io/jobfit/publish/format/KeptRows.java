package io.jobfit.publish.format;

import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/**
 * Rows that are computed once, and stay on the executors until this is closed. They are kept in
 * lists, since Spark weighs a partition some seventy times as it grows row by row, which takes
 * longer than publishing it.
 */
public final class KeptRows implements AutoCloseable {
  private static final int ROWS_PER_LIST = 5000;

  private final Queue<JavaRDD<?>> kept = new ConcurrentLinkedQueue<>();

  public <T> JavaRDD<T> of(JavaRDD<T> rows) {
    JavaRDD<List<T>> lists =
        rows.<List<T>>mapPartitions(
                all -> Iterators.transform(Iterators.partition(all, ROWS_PER_LIST), ArrayList::new))
            .persist(StorageLevel.MEMORY_AND_DISK());
    kept.add(lists);
    return lists.flatMap(List::iterator);
  }

  @Override
  public void close() {
    kept.forEach(lists -> lists.unpersist(false));
    kept.clear();
  }
}
