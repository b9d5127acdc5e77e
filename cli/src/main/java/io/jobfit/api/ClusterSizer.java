package io.jobfit.api;

import io.jobfit.cli.sizing.SizingSession;
import io.jobfit.core.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers sizing queries, as {@code jobfit size} does. It starts neither Spark nor HBase. Wrong
 * input throws an {@link IllegalArgumentException} that names the file, the line and the likely
 * fix.
 */
public final class ClusterSizer {
  private final SizingSession session;

  private ClusterSizer(SizingSession session) {
    this.session = session;
  }

  /** Starts from history files, stores or published folders. With timings there may be none. */
  public static Builder from(String... paths) {
    return new Builder(List.of(paths));
  }

  /** Answers a query that was put together in Java. */
  public SizingAnswer answer(SizingQuery query) {
    return new SizingAnswer(checked(() -> session.answer(query.toYaml())));
  }

  /** Answers the query in a YAML file. */
  public SizingAnswer answer(Path query) {
    return new SizingAnswer(checked(() -> session.answer(query)));
  }

  private static <T> T checked(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInputException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Each method names a file, as the option of its name does. */
  public static final class Builder {
    private final List<String> history;
    private @Nullable Path cluster;
    private @Nullable Path catalogue;
    private @Nullable Path timings;
    private @Nullable Path policy;

    private Builder(List<String> history) {
      this.history = history;
    }

    /** The cluster that the jobs ran on. */
    public Builder cluster(Path file) {
      cluster = file;
      return this;
    }

    /** Node types and their prices. */
    public Builder catalogue(Path file) {
      catalogue = file;
      return this;
    }

    /** Whole-job timings. */
    public Builder timings(Path file) {
      timings = file;
      return this;
    }

    /** What tuning may change. */
    public Builder policy(Path file) {
      policy = file;
      return this;
    }

    /** Reads the files, once for all queries. */
    public ClusterSizer open() {
      return new ClusterSizer(
          checked(() -> new SizingSession(history, cluster, catalogue, timings, policy)));
    }
  }
}
