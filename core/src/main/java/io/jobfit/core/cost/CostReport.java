package io.jobfit.core.cost;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Adds up daily usage by one dimension. */
public final class CostReport {
  private static final int MOST_MOVERS = 5;

  /** What spend is grouped by. */
  public enum Dimension {
    TEAM,
    USER,
    QUEUE,
    JOB,
    ENGINE,
    CLUSTER
  }

  /** A week begins on Monday. */
  public enum CalendarUnit {
    DAY(1),
    WEEK(7),
    MONTH(30);

    private final int days;

    CalendarUnit(int days) {
      this.days = days;
    }

    String label(LocalDate day) {
      return switch (this) {
        case DAY -> day.toString();
        case WEEK -> day.with(DayOfWeek.MONDAY).toString();
        case MONTH -> YearMonth.from(day).toString();
      };
    }
  }

  /**
   * One group's spend.
   *
   * @param period null for the whole history
   * @param name a job's alias or name, and otherwise the key
   */
  public record Line(@Nullable String period, String key, String name, Spend spend) {}

  /** One group's spend in the latest days, and in as many before them. */
  public record Movement(String key, String name, Spend before, Spend now) {}

  /**
   * How spend has moved.
   *
   * @param movers those that rose or fell most
   */
  public record Trend(
      int days, LocalDate lastDay, Spend before, Spend now, List<Movement> movers) {}

  /** With the usage as it counts in a ranking. */
  private record Weighed(Spend spend, double weight) {
    static final Weighed NONE = new Weighed(Spend.NONE, 0);

    Weighed plus(Weighed other) {
      return new Weighed(spend.plus(other.spend), weight + other.weight);
    }
  }

  private final Accounts accounts;
  private final Dimension by;
  private final Map<String, NavigableMap<LocalDate, Weighed>> groups = new TreeMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final NavigableSet<LocalDate> days = new TreeSet<>();

  public CostReport(Accounts accounts, Dimension by) {
    this.accounts = accounts;
    this.by = by;
  }

  public void add(DailyUsage day) {
    JobLabel job = day.job();
    String key =
        switch (by) {
          case TEAM -> accounts.teams().teamOf(job);
          case USER -> job.user();
          case QUEUE -> job.queue();
          case JOB -> job.unitKey();
          case ENGINE -> day.executionEngine();
          case CLUSTER -> day.cluster();
        };
    names.computeIfAbsent(
        key,
        any ->
            by == Dimension.JOB
                ? Objects.requireNonNullElse(accounts.teams().aliasOf(job), job.name())
                : key);
    Spend spend = accounts.spend(day);
    double weight =
        Objects.requireNonNullElse(
            spend.usd(), day.usage().gbHours() * accounts.weight(day.cluster()));
    groups
        .computeIfAbsent(key, any -> new TreeMap<>())
        .merge(day.day(), new Weighed(spend, weight), Weighed::plus);
    days.add(day.day());
  }

  /** By period, and the costliest first in each. */
  public List<Line> lines(@Nullable CalendarUnit per) {
    Map<String, Map<String, Weighed>> periods = new TreeMap<>();
    groups.forEach(
        (key, its) ->
            its.forEach(
                (day, spent) ->
                    periods
                        .computeIfAbsent(per == null ? "" : per.label(day), any -> new TreeMap<>())
                        .merge(key, spent, Weighed::plus)));
    List<Line> lines = new ArrayList<>();
    periods.forEach(
        (period, its) ->
            its.entrySet().stream()
                .sorted(Comparator.comparingDouble(group -> -group.getValue().weight()))
                .forEach(
                    group ->
                        lines.add(
                            new Line(
                                per == null ? null : period,
                                group.getKey(),
                                name(group.getKey()),
                                group.getValue().spend()))));
    return lines;
  }

  /**
   * Compares two spans of one length, since the latest week or month is seldom whole. They shrink
   * to fit a short history, and one day has no trend. They end before today, which is not over.
   */
  public Optional<Trend> trend(CalendarUnit per, LocalDate today) {
    if (days.isEmpty()) {
      return Optional.empty();
    }
    LocalDate last = Objects.requireNonNullElse(days.lower(today), days.last());
    int span = (int) Math.min(per.days, (ChronoUnit.DAYS.between(days.first(), last) + 1) / 2);
    if (span == 0) {
      return Optional.empty();
    }
    Map<Movement, Double> moved = new LinkedHashMap<>();
    groups.forEach(
        (key, its) -> {
          Weighed before = sum(its, last.minusDays(span), span);
          Weighed now = sum(its, last, span);
          moved.put(
              new Movement(key, name(key), before.spend(), now.spend()),
              Math.abs(now.weight() - before.weight()));
        });
    return Optional.of(
        new Trend(
            span,
            last,
            moved.keySet().stream().map(Movement::before).reduce(Spend.NONE, Spend::plus),
            moved.keySet().stream().map(Movement::now).reduce(Spend.NONE, Spend::plus),
            moved.entrySet().stream()
                .filter(one -> one.getValue() > 1e-12)
                .sorted(Comparator.comparingDouble(one -> -one.getValue()))
                .limit(MOST_MOVERS)
                .map(Map.Entry::getKey)
                .toList()));
  }

  private static Weighed sum(NavigableMap<LocalDate, Weighed> daily, LocalDate last, int span) {
    return daily.subMap(last.minusDays(span), false, last, true).values().stream()
        .reduce(Weighed.NONE, Weighed::plus);
  }

  private String name(String key) {
    return names.getOrDefault(key, key);
  }
}
