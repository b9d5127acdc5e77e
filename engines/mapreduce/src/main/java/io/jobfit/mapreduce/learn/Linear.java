package io.jobfit.mapreduce.learn;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;

/** A constant, and a weight for each feature. */
public record Linear(double intercept, List<Double> weights) implements Serializable {
  /** Keeps the fit defined when features move together, as a set of indicators does. */
  private static final double RIDGE = 0.5;

  public Linear {
    weights = List.copyOf(weights);
  }

  /** By least squares. The features that may not be used get no weight. */
  public static Linear fit(List<Example> examples, IntPredicate usable) {
    int size = examples.get(0).features().length;
    double meanLabel = examples.stream().mapToDouble(Example::label).average().orElseThrow();
    double[] means = new double[size];
    Arrays.setAll(
        means,
        i -> examples.stream().mapToDouble(one -> one.features()[i]).average().orElseThrow());
    double[][] normal = new double[size][size];
    double[] moments = new double[size];
    for (Example one : examples) {
      double[] centred = new double[size];
      Arrays.setAll(centred, i -> usable.test(i) ? one.features()[i] - means[i] : 0);
      for (int i = 0; i < size; i++) {
        moments[i] += centred[i] * (one.label() - meanLabel);
        for (int j = 0; j < size; j++) {
          normal[i][j] += centred[i] * centred[j];
        }
      }
    }
    for (int i = 0; i < size; i++) {
      normal[i][i] += RIDGE;
    }
    ArrayRealVector centre = new ArrayRealVector(means);
    var weights =
        new CholeskyDecomposition(new Array2DRowRealMatrix(normal))
            .getSolver()
            .solve(new ArrayRealVector(moments));
    return new Linear(
        meanLabel - weights.dotProduct(centre), Arrays.stream(weights.toArray()).boxed().toList());
  }

  public double predict(double[] features) {
    double sum = intercept;
    for (int i = 0; i < features.length; i++) {
      sum += weights.get(i) * features[i];
    }
    return sum;
  }

  /** The model whose answer is this share of this one's, and the rest of the other's. */
  public Linear blend(double share, Linear other) {
    return new Linear(
        share * intercept + (1 - share) * other.intercept,
        IntStream.range(0, weights.size())
            .mapToObj(i -> share * weights.get(i) + (1 - share) * other.weights.get(i))
            .toList());
  }
}
