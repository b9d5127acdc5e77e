package io.jobfit.publish.format;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import scala.Option;

/** How the work of publishing is cut into tasks. */
public final class Tasks {
  private static final int PER_CORE = 2;

  private Tasks() {}

  public static int perStage(JavaRDD<?> work) {
    return PER_CORE * work.context().defaultParallelism();
  }

  /** For rows that one region holds, and that each take much work. */
  public static <T> JavaRDD<T> spread(JavaRDD<T> rows) {
    return rows.repartition(perStage(rows));
  }

  /**
   * The rows of all these. Every task of a union must unpack the code of all its members, so there
   * are few tasks, and each has a share of every member.
   */
  public static <T> JavaRDD<T> union(List<JavaRDD<T>> members) {
    JavaRDD<T> all = members.stream().reduce(JavaRDD::union).orElseThrow();
    return all.wrapRDD(all.rdd().coalesce(perStage(all), false, Option.apply(new InTurns()), null));
  }

  private static final class InTurns implements PartitionCoalescer, scala.Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public PartitionGroup[] coalesce(int most, RDD<?> parent) {
      Partition[] partitions = parent.partitions();
      PartitionGroup[] groups = new PartitionGroup[Math.min(most, partitions.length)];
      Arrays.setAll(groups, group -> new PartitionGroup(Option.empty()));
      for (int i = 0; i < partitions.length; i++) {
        groups[i % groups.length].partitions().$plus$eq(partitions[i]);
      }
      return groups;
    }
  }
}
