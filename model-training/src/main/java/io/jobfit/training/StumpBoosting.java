package io.jobfit.training;

import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Forest.TreeNode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.KthSelector;

/**
 * Friedman's stochastic gradient boosting of stumps, with the defaults of R's gbm, which PStorM
 * used. One fit runs in one task's memory. MLlib cannot stand in: it starts Spark jobs for every
 * tree, and under absolute loss it does not set a leaf to the median of its residuals.
 */
final class StumpBoosting {
  /** Each stump is fitted to this share of the examples, drawn anew. */
  private static final double BAG = 0.5;

  private static final int LEAST_IN_A_LEAF = 10;

  private final Preset preset;
  private final SplittableRandom random;
  private final List<Column> columns;
  private final double[] residuals;

  /** The examples' numbers, with those of the bag first. */
  private final int[] order;

  private final int bagSize;

  /** Of the loss, for each example of the bag. */
  private final double[] gradients;

  /** A tree of one split: a feature up to the threshold answers {@code left}. */
  record Stump(int feature, double threshold, double left, double right) implements Serializable {
    double answer(double[] features) {
      return features[feature] <= threshold ? left : right;
    }
  }

  /** A first guess, and the stumps that correct it, in the order that they were fitted. */
  record Fit(double start, List<Stump> stumps) implements Serializable {
    /** The first so many stumps. Those with the same split become one tree, their sum. */
    Forest forest(int count) {
      Map<List<Number>, Stump> bySplit = new LinkedHashMap<>();
      for (Stump stump : stumps.subList(0, count)) {
        bySplit.merge(
            List.of(stump.feature(), stump.threshold()),
            stump,
            (a, b) ->
                new Stump(a.feature(), a.threshold(), a.left() + b.left(), a.right() + b.right()));
      }
      List<List<TreeNode>> trees = new ArrayList<>(List.of(List.of(TreeNode.leaf(start))));
      for (Stump stump : bySplit.values()) {
        trees.add(
            List.of(
                new TreeNode(stump.feature(), stump.threshold(), 1, 2),
                TreeNode.leaf(stump.left()),
                TreeNode.leaf(stump.right())));
      }
      return new Forest(trees);
    }
  }

  /** A split after a column's value of this rank, and how much it lowers the squared error. */
  private record Split(int feature, int rank, double gain) {}

  /** One feature's distinct values in order, and each example's rank among them. */
  private static final class Column {
    final double[] values;
    final int[] ranks;
    final double[] sums;
    final int[] counts;

    Column(List<Example> examples, int feature) {
      double[] all = examples.stream().mapToDouble(one -> one.features()[feature]).toArray();
      double[] distinct = Arrays.stream(all).distinct().sorted().toArray();
      values = distinct;
      ranks = Arrays.stream(all).mapToInt(value -> Arrays.binarySearch(distinct, value)).toArray();
      sums = new double[distinct.length];
      counts = new int[distinct.length];
    }
  }

  private StumpBoosting(List<Example> examples, Preset preset, long seed) {
    this.preset = preset;
    this.random = new SplittableRandom(seed);
    this.columns =
        IntStream.range(0, examples.get(0).features().length)
            .mapToObj(feature -> new Column(examples, feature))
            .toList();
    this.residuals = examples.stream().mapToDouble(Example::label).toArray();
    this.order = IntStream.range(0, residuals.length).toArray();
    this.bagSize = (int) Math.ceil(BAG * residuals.length);
    this.gradients = new double[bagSize];
  }

  /** Fits all of the preset's trees. */
  static Fit fit(List<Example> examples, Preset preset, long seed) {
    return new StumpBoosting(examples, preset, seed).fit();
  }

  private Fit fit() {
    double start = centre(residuals.clone());
    Arrays.setAll(residuals, i -> residuals[i] - start);
    List<Stump> stumps = new ArrayList<>();
    for (int tree = 0; tree < preset.trees(); tree++) {
      double total = drawBag();
      // Where no split leaves enough on both sides, the stump moves all answers alike.
      Split best = new Split(0, columns.get(0).values.length - 1, 0);
      for (int feature = 0; feature < columns.size(); feature++) {
        best = better(best, feature, total);
      }
      stumps.add(add(best));
    }
    return new Fit(start, stumps);
  }

  /** Returns the sum of the new bag's gradients. */
  private double drawBag() {
    double total = 0;
    for (int i = 0; i < bagSize; i++) {
      ArrayUtils.swap(order, i, random.nextInt(i, order.length));
      double residual = residuals[order[i]];
      gradients[i] = preset.laplace() ? Math.signum(residual) : residual;
      total += gradients[i];
    }
    return total;
  }

  /** This feature's best split of the bag, if it gains more than the best so far. */
  private Split better(Split best, int feature, double total) {
    Column column = columns.get(feature);
    Arrays.fill(column.sums, 0);
    Arrays.fill(column.counts, 0);
    for (int i = 0; i < bagSize; i++) {
      int rank = column.ranks[order[i]];
      column.sums[rank] += gradients[i];
      column.counts[rank]++;
    }
    double mean = total / bagSize;
    double sum = 0;
    int left = 0;
    for (int rank = 0; rank < column.counts.length; rank++) {
      sum += column.sums[rank];
      left += column.counts[rank];
      double excess = sum - left * mean;
      double sizes = (double) left * (bagSize - left);
      if (excess * excess > best.gain() * sizes
          && column.counts[rank] > 0
          && Math.min(left, bagSize - left) >= LEAST_IN_A_LEAF) {
        best = new Split(feature, rank, excess * excess / sizes);
      }
    }
    return best;
  }

  /** Makes the split's stump, and takes its answers off every residual. */
  private Stump add(Split split) {
    Column column = columns.get(split.feature());
    double[] bag = new double[bagSize];
    int lefts = 0;
    int firstRight = bagSize;
    for (int i = 0; i < bagSize; i++) {
      bag[column.ranks[order[i]] <= split.rank() ? lefts++ : --firstRight] = residuals[order[i]];
    }
    double left = preset.rate() * centre(Arrays.copyOf(bag, lefts));
    double right =
        lefts == bagSize ? left : preset.rate() * centre(Arrays.copyOfRange(bag, lefts, bagSize));
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] -= column.ranks[i] <= split.rank() ? left : right;
    }
    double last = column.values[split.rank()];
    double next = column.values[Math.min(split.rank() + 1, column.values.length - 1)];
    // Between neighbouring doubles the middle may round up, which would send the next value left.
    double middle = (last + next) / 2;
    return new Stump(split.feature(), middle < next ? middle : last, left, right);
  }

  /** The constant with the least loss on these values, which it may reorder. */
  private double centre(double[] values) {
    return preset.laplace()
        ? new KthSelector().select(values, null, (values.length - 1) / 2)
        : StatUtils.sum(values) / values.length;
  }
}
