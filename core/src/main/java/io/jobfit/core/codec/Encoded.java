package io.jobfit.core.codec;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a {@link Codec} wrote, for code that moves a value without knowing its type. */
@SuppressWarnings("ArrayRecordComponent") // Compared by content, and never written to.
public record Encoded(byte[] bytes) implements Serializable {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Encoded that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
