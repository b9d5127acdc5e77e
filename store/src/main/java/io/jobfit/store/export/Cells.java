package io.jobfit.store.export;

import io.jobfit.store.export.TableDefinition.Position;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How all tables write their cells and order their rows. */
public final class Cells {
  private Cells() {}

  public static Position position(int number, String... key) {
    return new Position(0, String.join("\0", key), number);
  }

  public static @Nullable String script(String unitKey, String family) {
    return unitKey.equals(family) ? null : unitKey;
  }

  public static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }

  /** For hours and dollars that are added up later. */
  public static @Nullable Double fine(@Nullable Double value) {
    return value == null ? null : Double.valueOf(Math.rint(value * 1e9) / 1e9);
  }
}
