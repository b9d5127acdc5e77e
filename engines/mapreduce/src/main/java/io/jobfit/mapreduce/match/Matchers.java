package io.jobfit.mapreduce.match;

import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Learned;
import io.jobfit.mapreduce.learn.TrainedModel;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The five matchers. */
public enum Matchers {
  DEFAULT,
  PSTORM,
  GBRT,
  P_FEATURES,
  SP_FEATURES;

  /** Its name on the command line, and that of its model. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static Optional<Matchers> named(String label) {
    return Arrays.stream(values())
        .filter(one -> one.label().equalsIgnoreCase(label.replace('_', '-')))
        .findFirst();
  }

  /**
   * This matcher, over some profiles. Without a model, features are chosen on those profiles.
   *
   * @throws BadInputException if it needs trees, and none of these models is for it
   */
  public Matcher over(ProfileIndex catalog, List<TrainedModel> models) {
    return over(
        catalog,
        TrainedModel.inUse(models, TrainedModel.MATCHER, label())
            .map(TrainedModel::learned)
            .orElse(null));
  }

  /** The same, with what it has learned, if anything. */
  public Matcher over(ProfileIndex catalog, @Nullable Learned learned) {
    return switch (this) {
      case DEFAULT -> new RatioMatcher(catalog);
      case PSTORM -> new PaperMatcher(catalog);
      case GBRT -> {
        if (learned instanceof Forest forest) {
          yield new TreeMatcher(catalog, forest);
        }
        throw new BadInputException(
            "The gbrt matcher has no trained model. Run jobfit train on a store with at least six"
                + " families, and ask that store.");
      }
      case P_FEATURES, SP_FEATURES -> {
        List<Features> all = catalog.completed(catalog.dataflows());
        FeatureChoice choice =
            learned instanceof FeatureChoice chosen
                ? chosen
                : InformationGain.choose(all, this == SP_FEATURES);
        yield new NearestMatcher(label(), all, catalog.ranges(), choice);
      }
    };
  }
}
