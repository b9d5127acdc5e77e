package io.jobfit.mapreduce.match;

import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.ModelParameters;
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
  public Matcher over(ProfileIndex index, List<TrainedModel> models) {
    return over(
        index,
        TrainedModel.inUse(models, TrainedModel.MATCHER, label())
            .map(TrainedModel::parameters)
            .orElse(null));
  }

  /** The same, with what it has learned, if anything. */
  public Matcher over(ProfileIndex index, @Nullable ModelParameters parameters) {
    return switch (this) {
      case DEFAULT -> new RatioMatcher(index);
      case PSTORM -> new PaperMatcher(index);
      case GBRT -> {
        if (parameters instanceof Forest forest) {
          yield new TreeMatcher(index, forest);
        }
        throw new BadInputException(
            "The gbrt matcher has no trained model. Run jobfit train on a store with at least six"
                + " families, and ask that store.");
      }
      case P_FEATURES, SP_FEATURES -> {
        List<Features> all = index.completed(index.dataflows());
        FeatureChoice choice =
            parameters instanceof FeatureChoice chosen
                ? chosen
                : InformationGain.choose(all, this == SP_FEATURES);
        yield new NearestMatcher(this, all, index.ranges(), choice);
      }
    };
  }
}
