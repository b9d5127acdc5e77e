package io.jobfit.mapreduce.learn;

/** A model that gives a number for some features. */
public sealed interface Regression extends ModelParameters permits Forest, ModelTree {
  double predict(double[] features);
}
