package io.jobfit.mapreduce.learn;

import java.util.List;

/**
 * A regression tree with a linear model in each leaf.
 *
 * @param nodes the tree, whose leaves answer with the position of their model
 */
public record ModelTree(List<Forest.TreeNode> nodes, List<Linear> leaves) implements Regression {
  public ModelTree {
    nodes = List.copyOf(nodes);
    leaves = List.copyOf(leaves);
  }

  /** The tree that is one leaf. */
  public static ModelTree of(Linear model) {
    return new ModelTree(List.of(Forest.TreeNode.leaf(0)), List.of(model));
  }

  @Override
  public double predict(double[] features) {
    return leaves.get((int) Forest.answer(nodes, features)).predict(features);
  }
}
