package io.jobfit.training;

import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Linear;
import io.jobfit.mapreduce.learn.ModelTree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.regression.LabeledPoint;
import org.apache.spark.mllib.tree.DecisionTree;
import org.apache.spark.mllib.tree.configuration.Strategy;
import org.apache.spark.mllib.tree.model.Node;
import org.apache.spark.sql.SparkSession;

/**
 * Quinlan's M5 model trees. MLlib grows the tree, a linear model is fitted at every node, branches
 * that do no better than their node's model are pruned, and each leaf is smoothed toward its
 * ancestors.
 */
public final class M5 {
  private static final int DEPTH = 4;
  private static final int LEAST_IN_A_LEAF = 8;

  /** An ancestor's model weighs as much as so many of its child's examples. */
  private static final double SMOOTHING = 15;

  /** For a model that has as many weights as examples. */
  private static final double OVERFIT_PENALTY = 10;

  private final JavaSparkContext spark;

  /**
   * A node, after pruning.
   *
   * @param error what it is expected to miss on unseen examples
   * @param children none, or the left and the right
   */
  private record Branch(
      Linear model,
      int examples,
      double error,
      int feature,
      double threshold,
      List<Branch> children) {}

  public M5(SparkSession spark) {
    this.spark = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  public ModelTree train(List<Example> examples) {
    Strategy strategy = Strategy.defaultStrategy("Regression");
    strategy.setMaxDepth(DEPTH);
    strategy.setMinInstancesPerNode(LEAST_IN_A_LEAF);
    List<LabeledPoint> points =
        examples.stream()
            .map(one -> new LabeledPoint(one.label(), Vectors.dense(one.features())))
            .toList();
    Node root = DecisionTree.train(spark.parallelize(points, 1).rdd(), strategy).topNode();
    List<Forest.TreeNode> nodes = new ArrayList<>();
    List<Linear> leaves = new ArrayList<>();
    flatten(pruned(root, examples), UnaryOperator.identity(), nodes, leaves);
    return new ModelTree(nodes, leaves);
  }

  private static Branch pruned(Node node, List<Example> examples) {
    Linear model = Linear.fit(examples, feature -> true);
    Branch leaf =
        new Branch(model, examples.size(), expectedError(model, examples), -1, 0, List.of());
    if (node.isLeaf()) {
      return leaf;
    }
    int feature = node.split().get().feature();
    double threshold = node.split().get().threshold();
    Branch left =
        pruned(
            node.leftNode().get(),
            examples.stream().filter(one -> one.features()[feature] <= threshold).toList());
    Branch right =
        pruned(
            node.rightNode().get(),
            examples.stream().filter(one -> one.features()[feature] > threshold).toList());
    double error =
        (left.error() * left.examples() + right.error() * right.examples()) / examples.size();
    return leaf.error() <= error
        ? leaf
        : new Branch(model, examples.size(), error, feature, threshold, List.of(left, right));
  }

  /** The mean miss on its own examples, raised by (n + v) / (n - v) for its v parameters. */
  private static double expectedError(Linear model, List<Example> examples) {
    double n = examples.size();
    double v =
        1 + (double) model.weights().stream().filter(weight -> Math.abs(weight) > 1e-9).count();
    double miss =
        examples.stream()
            .mapToDouble(one -> Math.abs(model.predict(one.features()) - one.label()))
            .average()
            .orElseThrow();
    return miss * (n > v ? Math.min(OVERFIT_PENALTY, (n + v) / (n - v)) : OVERFIT_PENALTY);
  }

  /** Smoothing is linear, so it is folded into each leaf's model. Returns the node's position. */
  private static int flatten(
      Branch branch,
      UnaryOperator<Linear> upward,
      List<Forest.TreeNode> nodes,
      List<Linear> leaves) {
    int place = nodes.size();
    nodes.add(Forest.TreeNode.leaf(leaves.size()));
    if (branch.children().isEmpty()) {
      leaves.add(upward.apply(branch.model()));
      return place;
    }
    int[] children = new int[2];
    for (int i = 0; i < children.length; i++) {
      Branch child = branch.children().get(i);
      double share = child.examples() / (child.examples() + SMOOTHING);
      children[i] =
          flatten(child, below -> upward.apply(below.blend(share, branch.model())), nodes, leaves);
    }
    nodes.set(
        place, new Forest.TreeNode(branch.feature(), branch.threshold(), children[0], children[1]));
    return place;
  }
}
