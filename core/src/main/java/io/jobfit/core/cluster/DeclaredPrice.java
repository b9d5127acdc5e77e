package io.jobfit.core.cluster;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster's file says that it costs: rates for its containers, or one bill for all its
 * nodes.
 */
public record DeclaredPrice(
    @Nullable Double usdPerGbHour, @Nullable Double usdPerVcoreHour, @Nullable Double usdPerMonth)
    implements Serializable {
  public static final DeclaredPrice NONE = new DeclaredPrice(null, null, null);
}
