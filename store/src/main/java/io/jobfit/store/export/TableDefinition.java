package io.jobfit.store.export;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * One published table: its columns and its order. {@code docs/tables.md} is generated from these.
 */
@SuppressWarnings("serial") // The lists are ArrayLists.
public final class TableDefinition<T> implements Serializable {
  private final String name;
  private final String rows;
  private final Getter<T, Position> position;
  private final List<Column> columns = new ArrayList<>();
  private final List<Getter<T, ?>> getters = new ArrayList<>();

  /** What a column holds: a {@code String}, a {@code Long} or a {@code Double}, or null. */
  public enum Type {
    TEXT,
    WHOLE,
    REAL
  }

  /** Without a meaning, it means what it does in the first table of the manual that has it. */
  public record Column(String name, Type type, @Nullable String meaning) implements Serializable {}

  public interface Getter<T, V> extends Serializable {
    @Nullable V of(T row);
  }

  /** A row's place in its table: by gain, most first, then by key, then by number. */
  public record Position(double gain, String key, long number)
      implements Serializable, Comparable<Position> {
    private static final Comparator<Position> ORDER =
        Comparator.comparingDouble(Position::gain)
            .reversed()
            .thenComparing(Position::key)
            .thenComparingLong(Position::number);

    @Override
    public int compareTo(Position other) {
      return ORDER.compare(this, other);
    }
  }

  /** {@code rows} completes "One row for each", and gives the order. */
  public TableDefinition(String name, String rows, Getter<T, Position> position) {
    this.name = name;
    this.rows = rows;
    this.position = position;
  }

  public TableDefinition<T> text(String column, Getter<T, ?> getter) {
    return add(column, Type.TEXT, getter);
  }

  public TableDefinition<T> whole(String column, Getter<T, ? extends Number> getter) {
    return add(column, Type.WHOLE, getter);
  }

  public TableDefinition<T> real(String column, Getter<T, Double> getter) {
    return add(column, Type.REAL, getter);
  }

  /** Says what the last column means. */
  public TableDefinition<T> describe(String meaning) {
    return describe(1, meaning);
  }

  /** Says what the last so many columns mean. */
  public TableDefinition<T> describe(int count, String meaning) {
    columns
        .subList(columns.size() - count, columns.size())
        .replaceAll(column -> new Column(column.name(), column.type(), meaning));
    return this;
  }

  private TableDefinition<T> add(String column, Type type, Getter<T, ?> getter) {
    columns.add(new Column(column, type, null));
    getters.add(getter);
    return this;
  }

  /** A table of the same name with only these columns. */
  public TableDefinition<T> select(List<String> names) {
    TableDefinition<T> some = new TableDefinition<>(name, rows, position);
    List<String> all = columns.stream().map(Column::name).toList();
    for (String column : names) {
      if (!all.contains(column)) {
        throw new IllegalArgumentException(name + " has no column " + column);
      }
      some.columns.add(columns.get(all.indexOf(column)));
      some.getters.add(getters.get(all.indexOf(column)));
    }
    return some;
  }

  public String name() {
    return name;
  }

  public String rows() {
    return rows;
  }

  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  public Position position(T row) {
    return Objects.requireNonNull(position.of(row));
  }

  public TableRows<T> of(JavaRDD<T> all) {
    return new TableRows<>(this, all);
  }

  public List<@Nullable Object> cells(T row) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      cells.add(cell(columns.get(i).type(), getters.get(i).of(row)));
    }
    return cells;
  }

  private static @Nullable Object cell(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type) {
      case TEXT -> value.toString();
      case WHOLE -> ((Number) value).longValue();
      case REAL -> Double.isFinite((Double) value) ? value : null;
    };
  }
}
