package io.jobfit.core.cost;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.pricing.NodeCatalogue;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Who pays, and at what price.
 *
 * @param rates of each cluster that has a price
 */
public record Accounts(Map<String, Rates> rates, Teams teams) implements Serializable {
  public static final Accounts NONE = new Accounts(Map.of(), Teams.NONE);

  public Accounts {
    rates = Collections.unmodifiableMap(new TreeMap<>(rates));
  }

  /**
   * With this cluster at the price that its file gives. It keeps the one that it had if there is
   * none.
   */
  public Accounts with(ClusterSpec cluster, NodeCatalogue catalogue) {
    Map<String, Rates> all = new HashMap<>(rates);
    Rates.of(cluster, catalogue).ifPresent(its -> all.put(cluster.name(), its));
    return new Accounts(all, teams);
  }

  public Accounts with(Teams others) {
    return new Accounts(rates, others);
  }

  /** Null unless the cluster's memory has a price. */
  public @Nullable Double usd(String cluster, @Nullable Double gbHours) {
    Rates its = rates.get(cluster);
    if (gbHours == null || its == null || its.usdPerGbHour() == 0) {
      return null;
    }
    return gbHours * its.usdPerGbHour();
  }

  /**
   * What a GB-hour counts for in a ranking: its price, or else the mean of the others', or else 1.
   */
  public double weight(String cluster) {
    return Objects.requireNonNullElseGet(
        usd(cluster, 1.0),
        () ->
            rates.values().stream()
                .mapToDouble(Rates::usdPerGbHour)
                .filter(rate -> rate > 0)
                .average()
                .orElse(1));
  }

  public Spend spend(DailyUsage day) {
    Rates its = rates.get(day.cluster());
    Usage used = day.usage();
    if (its == null) {
      return new Spend(used, null, null, null, used.gbHours());
    }
    return new Spend(
        used,
        used.gbHours() * its.usdPerGbHour() + used.vcoreHours() * its.usdPerVcoreHour(),
        usd(day.cluster(), used.avoidableGbHours()),
        usd(day.cluster(), used.savedGbHours()),
        0);
  }
}
