package io.jobfit.core.pricing;

import io.jobfit.core.text.Quantity;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster is paid for.
 *
 * @param hourly whether each started hour is billed, and not each second after the first minute
 * @param flatUsdPerHour for each node, in place of the catalogue's price
 * @param startHour when the cluster starts, in UTC, which spot prices depend on; null for the
 *     cheapest hour
 * @param serviceShare a managed service's surcharge, as a share of the on-demand price
 * @param extraUsdPerHour for each node: its disks, and any fixed surcharge
 * @param master one more node, on demand, which runs no tasks
 * @param startupSeconds passes, and is paid for, before the first job
 */
public record Prices(
    boolean hourly,
    @Nullable Double flatUsdPerHour,
    @Nullable SpotPrices spot,
    @Nullable Double startHour,
    double serviceShare,
    double extraUsdPerHour,
    Master master,
    double startupSeconds)
    implements Serializable {
  public static final Prices ON_DEMAND = new Prices(false, null, null, null, 0, 0, Master.NONE, 0);

  public static final double HOURS_A_MONTH = 730;

  private static final double LEAST_SECONDS = 60;

  /** Whether there is a master, and its type unless it is the workers'. */
  public record Master(boolean present, @Nullable NodeType type) implements Serializable {
    public static final Master NONE = new Master(false, null);
  }

  /**
   * What a cluster costs.
   *
   * @param startHour when it starts; null unless spot prices apply
   */
  public record Bill(double usd, @Nullable Double startHour) {}

  /** Null where no price is known. The seconds include the start-up. */
  public @Nullable Bill bill(@Nullable NodeType type, int nodes, double seconds) {
    double hours =
        hourly ? Math.ceil(seconds / 3600 - 1e-9) : Math.max(LEAST_SECONDS, seconds) / 3600;
    double listed = listed(type);
    if (listed == 0) {
      return null;
    }
    double usd = nodes * hours * (listed * serviceShare + extraUsdPerHour);
    if (master.present()) {
      double its = master.type() == null ? listed : listed(master.type());
      usd += hours * (its * (1 + serviceShare) + extraUsdPerHour);
    }
    SpotPrices history = spot;
    if (history == null || type == null || !history.has(type.name())) {
      return new Bill(usd + nodes * hours * listed, null);
    }
    double start =
        startHour != null
            ? startHour
            : IntStream.range(0, SpotPrices.HOURS)
                .boxed()
                .min(Comparator.comparingDouble(hour -> history.usd(type.name(), hour, hours)))
                .orElseThrow();
    return new Bill(usd + nodes * history.usd(type.name(), start, hours), start);
  }

  private double listed(@Nullable NodeType type) {
    if (flatUsdPerHour != null) {
      return flatUsdPerHour;
    }
    return type == null ? 0 : type.usdPerHour();
  }

  /** What every price includes and leaves out. */
  public String describe(NodeCatalogue catalogue) {
    List<String> with = new ArrayList<>();
    List<String> without = new ArrayList<>();
    (serviceShare > 0 ? with : without).add("a managed service's share");
    (extraUsdPerHour > 0 ? with : without).add("disks and fixed surcharges");
    (master.present() ? with : without).add("a master node");
    (startupSeconds > 0 ? with : without).add("start-up time");
    without.add("stored data and traffic");
    String rate;
    if (flatUsdPerHour != null) {
      rate = "a flat $" + Quantity.plain(flatUsdPerHour) + " for each node and hour";
    } else if (spot != null) {
      rate =
          "the mean spot prices by time of day in "
              + spot.file()
              + ", or on demand for a type that it lacks, with no interruption";
    } else {
      rate = "on demand, from " + catalogue.source();
    }
    return "Prices are %s, billed by the %s.%s They leave out %s."
        .formatted(
            rate,
            hourly ? "hour" : "second",
            with.isEmpty() ? "" : " They include " + String.join(", ", with) + ".",
            String.join(", ", without));
  }
}
