package io.jobfit.core.cost;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.DeclaredPrice;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.pricing.Prices;
import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;

/** What a container costs on one cluster. Capacity that no container has is charged to nobody. */
public record Rates(double usdPerGbHour, double usdPerVcoreHour) implements Serializable {
  /**
   * A bill or a node's price is spread over the memory for containers. Empty if no price is known.
   */
  public static Optional<Rates> of(ClusterSpec cluster, NodeCatalogue catalogue) {
    DeclaredPrice price = cluster.price();
    if (price.usdPerGbHour() != null || price.usdPerVcoreHour() != null) {
      return Optional.of(
          new Rates(
              Objects.requireNonNullElse(price.usdPerGbHour(), 0.0),
              Objects.requireNonNullElse(price.usdPerVcoreHour(), 0.0)));
    }
    Double bill = price.usdPerMonth();
    Integer nodes = cluster.nodes();
    if (bill != null && nodes != null) {
      return nodeGb(cluster).map(gb -> new Rates(bill / Prices.HOURS_A_MONTH / nodes / gb, 0));
    }
    return Optional.ofNullable(cluster.nodeType())
        .flatMap(catalogue::find)
        .filter(type -> type.usdPerHour() > 0)
        .map(
            type ->
                new Rates(
                    type.usdPerHour() / nodeGb(cluster).orElse(type.memoryForTasksMb() / 1024.0),
                    0));
  }

  /** A Hadoop 1 slot counts as 1 GB, as it does in a run. */
  private static Optional<Double> nodeGb(ClusterSpec cluster) {
    return Optional.ofNullable(cluster.mapSlots())
        .map(maps -> (double) (maps + Objects.requireNonNullElse(cluster.reduceSlots(), 0)))
        .or(() -> Optional.ofNullable(cluster.memoryMb()).map(mb -> mb / 1024.0));
  }
}
