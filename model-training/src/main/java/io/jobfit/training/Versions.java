package io.jobfit.training;

import io.jobfit.mapreduce.learn.ModelParameters;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.profilestore.ModelTable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Adds versions to the store's models of one kind. */
final class Versions {
  private final ModelTable table;
  private final String kind;
  private final List<TrainedModel> known;

  Versions(ModelTable table, String kind) throws IOException {
    this.table = table;
    this.kind = kind;
    this.known = table.all();
  }

  /** Whether the latest version, accepted or not, was trained on this. */
  boolean tried(String name, String basis) {
    return latest(name).filter(model -> model.basis().equals(basis)).isPresent();
  }

  /**
   * Stores a new version. It takes over only if it does no worse than the one in use.
   *
   * @param error scores both, on examples that neither was fitted to
   */
  TrainedModel add(
      String name,
      String basis,
      int size,
      ModelParameters parameters,
      ToDoubleFunction<ModelParameters> error)
      throws IOException {
    double own = error.applyAsDouble(parameters);
    boolean accepted =
        TrainedModel.inUse(known, kind, name)
            .map(old -> own <= error.applyAsDouble(old.parameters()))
            .orElse(true);
    return save(name, basis, size, parameters, own, accepted);
  }

  /** Stores the next version. */
  TrainedModel save(
      String name,
      String basis,
      int size,
      ModelParameters parameters,
      double error,
      boolean accepted)
      throws IOException {
    int version = latest(name).map(TrainedModel::version).orElse(0) + 1;
    TrainedModel model =
        new TrainedModel(kind, name, version, accepted, basis, size, error, parameters);
    table.save(model);
    return model;
  }

  private Optional<TrainedModel> latest(String name) {
    return known.stream()
        .filter(model -> model.kind().equals(kind) && model.name().equals(name))
        .max(Comparator.comparingInt(TrainedModel::version));
  }
}
