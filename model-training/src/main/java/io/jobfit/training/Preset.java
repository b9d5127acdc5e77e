package io.jobfit.training;

import io.jobfit.core.BadInputException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How boosted trees are trained. The first four are PStorM's settings for R's gbm, whose other
 * defaults they keep: stumps, each fitted to a random half.
 *
 * @param laplace whether the loss is the absolute error, and not the squared one
 * @param trainingShare of the examples; the others are not used
 * @param folds of the cross-validation that picks how many of the trees to keep; 1 for none
 * @param depth 1 for stumps; deeper trees take the squared loss, and no folds
 */
public record Preset(
    String name,
    boolean laplace,
    int trees,
    double rate,
    double trainingShare,
    int folds,
    int depth)
    implements Serializable {
  public static final List<Preset> PAPER =
      List.of(
          new Preset("gbrt-1", false, 2000, 0.005, 0.5, 10, 1),
          new Preset("gbrt-2", true, 2000, 0.005, 0.5, 10, 1),
          new Preset("gbrt-3", true, 10_000, 0.001, 0.8, 10, 1),
          new Preset("gbrt-4", true, 10_000, 0.001, 1, 10, 1));

  /** A few deeper trees, by MLlib, which starts Spark jobs for every level of every tree. */
  public static final Preset QUICK = new Preset("quick", false, 6, 0.5, 1, 1, 3);

  /** The paper's best. */
  public static final Preset DEFAULT = PAPER.get(3);

  public static Preset named(String name) {
    List<Preset> all = Stream.concat(Stream.of(QUICK), PAPER.stream()).toList();
    return all.stream()
        .filter(preset -> preset.name.equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "No preset is called \"%s\". There are %s."
                        .formatted(
                            name,
                            all.stream().map(Preset::name).collect(Collectors.joining(", ")))));
  }
}
