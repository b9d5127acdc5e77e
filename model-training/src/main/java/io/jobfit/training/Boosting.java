package io.jobfit.training;

import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.regression.LabeledPoint;
import org.apache.spark.mllib.tree.GradientBoostedTrees;
import org.apache.spark.mllib.tree.configuration.BoostingStrategy;
import org.apache.spark.mllib.tree.model.GradientBoostedTreesModel;
import org.apache.spark.mllib.tree.model.Node;
import org.apache.spark.sql.SparkSession;

/**
 * Trains gradient-boosted regression trees, and gives them as plain data: a few deep ones with
 * MLlib, or thousands of stumps in one Spark job.
 */
public final class Boosting {
  private static final long SEED = 1;

  private final JavaSparkContext spark;

  public Boosting(SparkSession spark) {
    this.spark = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** The same examples and preset always give the same trees. */
  public Forest train(List<Example> all, Preset preset) {
    List<Example> examples = new ArrayList<>(all);
    Collections.shuffle(examples, new Random(SEED));
    examples = examples.subList(0, (int) Math.ceil(preset.trainingShare() * examples.size()));
    return preset.depth() == 1 ? stumps(examples, preset) : withMllib(examples, preset);
  }

  /** The mean absolute error. */
  public static double error(Forest forest, List<Example> examples) {
    return examples.stream()
        .mapToDouble(one -> Math.abs(forest.predict(one.features()) - one.label()))
        .average()
        .orElse(0);
  }

  /** Each fold is a task, and so is the fit to all examples. The folds choose where to cut it. */
  private Forest stumps(List<Example> examples, Preset preset) {
    List<Example> all = List.copyOf(examples);
    int folds = preset.folds() > 1 ? Math.min(preset.folds(), all.size() - 1) : 0;
    List<Integer> tasks = IntStream.rangeClosed(0, folds).boxed().toList();
    List<Fold> fits =
        spark
            .parallelize(tasks, tasks.size())
            .map(task -> fold(all, preset, task, folds))
            .collect();
    double[] losses = new double[preset.trees()];
    fits.forEach(fold -> Arrays.setAll(losses, tree -> losses[tree] + fold.losses()[tree]));
    int last = losses.length - 1;
    for (int tree = last; tree >= 0; tree--) {
      last = losses[tree] < losses[last] ? tree : last;
    }
    return fits.get(folds).fit().forest(last + 1);
  }

  /** A fit, and after each of its trees the loss on the examples that it left out. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Fold(StumpBoosting.Fit fit, double[] losses) implements Serializable {}

  /** Leaves out the examples of this fold, of which the one numbered {@code folds} has none. */
  private static Fold fold(List<Example> all, Preset preset, int fold, int folds) {
    List<Example> fitted = new ArrayList<>();
    List<Example> heldOut = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      (folds > 1 && fold < folds && i % folds == fold ? heldOut : fitted).add(all.get(i));
    }
    StumpBoosting.Fit fit = StumpBoosting.fit(fitted, preset, SEED + fold);
    double[] losses = new double[preset.trees()];
    for (Example example : heldOut) {
      double miss = fit.start() - example.label();
      for (int tree = 0; tree < losses.length; tree++) {
        miss += fit.stumps().get(tree).answer(example.features());
        losses[tree] += preset.laplace() ? Math.abs(miss) : miss * miss;
      }
    }
    return new Fold(fit, losses);
  }

  private Forest withMllib(List<Example> examples, Preset preset) {
    List<LabeledPoint> points =
        examples.stream()
            .map(one -> new LabeledPoint(one.label(), Vectors.dense(one.features())))
            .toList();
    BoostingStrategy strategy = BoostingStrategy.defaultParams("Regression");
    strategy.setNumIterations(preset.trees());
    // The gradient of MLlib's squared loss is twice the residual.
    strategy.setLearningRate(preset.rate() / 2);
    strategy.treeStrategy().setMaxDepth(preset.depth());
    GradientBoostedTreesModel model =
        new GradientBoostedTrees(strategy, (int) SEED).run(spark.parallelize(points, 1));
    List<List<Forest.TreeNode>> forest = new ArrayList<>();
    for (int tree = 0; tree < model.numTrees(); tree++) {
      List<Forest.TreeNode> nodes = new ArrayList<>();
      copy(model.trees()[tree].topNode(), model.treeWeights()[tree], nodes);
      forest.add(nodes);
    }
    return new Forest(forest);
  }

  /** Returns the place of the node's copy. */
  private static int copy(Node node, double weight, List<Forest.TreeNode> nodes) {
    int place = nodes.size();
    nodes.add(Forest.TreeNode.leaf(weight * node.predict().predict()));
    if (!node.isLeaf()) {
      int left = copy(node.leftNode().get(), weight, nodes);
      int right = copy(node.rightNode().get(), weight, nodes);
      nodes.set(
          place,
          new Forest.TreeNode(
              node.split().get().feature(), node.split().get().threshold(), left, right));
    }
    return place;
  }
}
