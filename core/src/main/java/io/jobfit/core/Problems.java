package io.jobfit.core;

import io.jobfit.contract.UserText;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The runs, jobs or files that a step failed on. They are left out, and the others go on.
 *
 * @param first a line for each of the first few, in alphabetical order
 */
public record Problems(long count, List<String> first) implements Serializable {
  private static final int NAMED = 20;

  public static final Problems NONE = new Problems(0, List.of());

  public static Problems of(String line) {
    return new Problems(1, List.of(line));
  }

  public static Problems of(String cluster, String what, RuntimeException cause) {
    return of(
        UserText.withoutSecrets("Could not %s on cluster %s: %s".formatted(what, cluster, cause)));
  }

  public Problems plus(Problems other) {
    return new Problems(
        count + other.count,
        Stream.concat(first.stream(), other.first.stream()).sorted().limit(NAMED).toList());
  }

  public void write(Encoder out) throws IOException {
    out.number(count).list(first, Encoder::text);
  }

  public static Problems read(Decoder in) throws IOException {
    return new Problems(in.number(), in.list(Decoder::text));
  }
}
