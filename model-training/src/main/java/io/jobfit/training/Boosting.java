package io.jobfit.training;

import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.regression.LabeledPoint;
import org.apache.spark.mllib.tree.GradientBoostedTrees;
import org.apache.spark.mllib.tree.configuration.BoostingStrategy;
import org.apache.spark.mllib.tree.loss.Losses;
import org.apache.spark.mllib.tree.model.GradientBoostedTreesModel;
import org.apache.spark.mllib.tree.model.Node;
import org.apache.spark.sql.SparkSession;

/** Trains gradient-boosted regression trees with MLlib, and gives them as plain data. */
public final class Boosting {
  private static final long SEED = 1;
  private static final double BAG = 0.5;

  /** Each tree adds to the lineage of the residuals, which overflows the stack unless it is cut. */
  private static final int TREES_PER_CHECKPOINT = 25;

  private final JavaSparkContext spark;

  public Boosting(SparkSession spark) {
    this.spark = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** The same examples and preset always give the same trees. */
  public Forest train(List<Example> all, Preset preset) {
    List<Example> examples = new ArrayList<>(all);
    Collections.shuffle(examples, new Random(SEED));
    examples = examples.subList(0, (int) Math.ceil(preset.trainingShare() * examples.size()));
    return fit(examples, preset, preset.folds() > 1 ? bestCount(examples, preset) : preset.trees());
  }

  /** The mean absolute error. */
  public static double error(Forest forest, List<Example> examples) {
    return examples.stream()
        .mapToDouble(one -> Math.abs(forest.predict(one.features()) - one.label()))
        .average()
        .orElse(0);
  }

  private int bestCount(List<Example> examples, Preset preset) {
    double[] losses = new double[preset.trees()];
    for (int fold = 0; fold < preset.folds(); fold++) {
      int from = fold * examples.size() / preset.folds();
      int to = (fold + 1) * examples.size() / preset.folds();
      List<Example> others = new ArrayList<>(examples.subList(0, from));
      others.addAll(examples.subList(to, examples.size()));
      Forest forest = fit(others, preset, preset.trees());
      for (Example heldOut : examples.subList(from, to)) {
        double miss = -heldOut.label();
        for (int tree = 0; tree < losses.length; tree++) {
          miss += Forest.answer(forest.trees().get(tree), heldOut.features());
          losses[tree] += preset.laplace() ? Math.abs(miss) : miss * miss;
        }
      }
    }
    return 1
        + IntStream.range(0, losses.length)
            .boxed()
            .min(Comparator.comparingDouble(i -> losses[i]))
            .orElseThrow();
  }

  /** Under absolute loss a tree moves an answer by at most the rate, so labels are scaled to 1. */
  private Forest fit(List<Example> examples, Preset preset, int trees) {
    double scale =
        Math.max(
            1e-9, examples.stream().mapToDouble(one -> Math.abs(one.label())).average().orElse(1));
    List<LabeledPoint> points =
        examples.stream()
            .map(one -> new LabeledPoint(one.label() / scale, Vectors.dense(one.features())))
            .toList();
    BoostingStrategy strategy = BoostingStrategy.defaultParams("Regression");
    strategy.setNumIterations(trees);
    // The gradient of MLlib's squared loss is twice the residual.
    strategy.setLearningRate(preset.laplace() ? preset.rate() : preset.rate() / 2);
    strategy.setLoss(
        Losses.fromString(preset.laplace() ? "leastAbsoluteError" : "leastSquaresError"));
    strategy.treeStrategy().setMaxDepth(preset.depth());
    strategy.treeStrategy().setSubsamplingRate(preset.depth() == 1 ? BAG : 1);
    strategy.treeStrategy().setCheckpointInterval(TREES_PER_CHECKPOINT);
    GradientBoostedTreesModel model =
        withCheckpoints(
            trees > TREES_PER_CHECKPOINT,
            () -> new GradientBoostedTrees(strategy, (int) SEED).run(spark.parallelize(points, 1)));
    List<List<Forest.TreeNode>> forest = new ArrayList<>();
    for (int tree = 0; tree < model.numTrees(); tree++) {
      List<Forest.TreeNode> nodes = new ArrayList<>();
      copy(model.trees()[tree].topNode(), model.treeWeights()[tree] * scale, nodes);
      forest.add(nodes);
    }
    return new Forest(forest);
  }

  /** On a cluster the folder must be shared, so there it is the one that Spark was given. */
  private <T> T withCheckpoints(boolean needed, Supplier<T> work) {
    if (!needed || spark.getCheckpointDir().isPresent()) {
      return work.get();
    }
    if (!spark.isLocal()) {
      String shared = spark.getConf().get("spark.checkpoint.dir", "");
      if (shared.isEmpty()) {
        throw new BadInputException(
            "Training so many trees needs checkpoints. Set spark.checkpoint.dir to a shared"
                + " folder.");
      }
      spark.setCheckpointDir(shared);
      return work.get();
    }
    File folder = new File(SparkFiles.getRootDirectory(), "checkpoints-" + UUID.randomUUID());
    spark.setCheckpointDir(folder.toURI().toString());
    try {
      return work.get();
    } finally {
      spark.sc().checkpointDir_$eq(scala.Option.empty());
      FileUtils.deleteQuietly(folder);
    }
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
