package io.jobfit.mapreduce.learn;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One version of a model.
 *
 * @param version counts from 1, for each kind and name
 * @param accepted false if it validated worse than the version in use, which then stayed
 * @param basis a hash of what it was trained on, so that the same training is not repeated
 * @param validationError on examples that no version was fitted to
 */
public record TrainedModel(
    String kind,
    String name,
    int version,
    boolean accepted,
    String basis,
    int trainingSize,
    double validationError,
    ModelParameters parameters)
    implements Serializable {
  /** The kind of the models that match jobs. */
  public static final String MATCHER = "matcher";

  /** The latest accepted version among these. */
  public static Optional<TrainedModel> inUse(List<TrainedModel> all, String kind, String name) {
    return all.stream()
        .filter(model -> model.accepted && model.kind.equals(kind) && model.name.equals(name))
        .max(Comparator.comparingInt(TrainedModel::version));
  }
}
