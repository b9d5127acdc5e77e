package io.jobfit.mapreduce.learn;

import java.io.Serializable;
import java.util.List;

/** Regression trees, whose answers add up. */
public record Forest(List<List<TreeNode>> trees) implements Regression {
  /**
   * A node of a tree, whose root is its first.
   *
   * @param feature -1 in a leaf
   * @param value a leaf's answer, or the largest value of the feature that goes left
   */
  public record TreeNode(int feature, double value, int left, int right) implements Serializable {
    public static TreeNode leaf(double answer) {
      return new TreeNode(-1, answer, 0, 0);
    }
  }

  public Forest {
    trees = trees.stream().map(List::copyOf).toList();
  }

  @Override
  public double predict(double[] features) {
    double sum = 0;
    for (List<TreeNode> tree : trees) {
      sum += answer(tree, features);
    }
    return sum;
  }

  /** One tree's part of the answer. */
  public static double answer(List<TreeNode> tree, double[] features) {
    TreeNode node = tree.get(0);
    while (node.feature() >= 0) {
      node = tree.get(features[node.feature()] <= node.value() ? node.left() : node.right());
    }
    return node.value();
  }
}
