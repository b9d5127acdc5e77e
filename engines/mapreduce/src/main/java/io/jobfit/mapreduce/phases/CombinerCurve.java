package io.jobfit.mapreduce.phases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * How many records a combiner leaves of a batch. A larger batch repeats more keys, so it shrinks
 * more.
 *
 * <p>The curve passes through what was seen: a spill, a whole map, the whole job. With x the log of
 * the batch, the log of the shrinkage follows a power of x, which suits skewed and uniform keys.
 * Around a spill, Zipf's law supplies more points.
 */
public final class CombinerCurve {
  private static final double USUAL_POWER = 3;

  /** Points from Zipf's law lie this factor apart. */
  private static final double STEP = 4;

  private static final double FEWEST_RECORDS = 16;

  /** A batch of records, and what was left of it. */
  public record Point(double records, double left) {
    private double shrinkage() {
      return Math.max(1e-6, Math.log(records / left));
    }

    /** Whether it is far enough beyond a batch of so many records to say something new. */
    private boolean adds(double fewer) {
      return records > 1.2 * fewer && left >= 1 && left <= records;
    }
  }

  /** A map's records, how many of them fill a spill, and what was left in all its spills. */
  public record Spills(double records, double perSpill, double left) {
    /** The last spill is smaller, and shrinks less. */
    double leftBy(DoubleUnaryOperator curve) {
      double full = Math.floor(records / perSpill);
      double rest = records - full * perSpill;
      return full * curve.applyAsDouble(perSpill) + (rest > 0 ? curve.applyAsDouble(rest) : 0);
    }
  }

  private final Point[] points;
  private final double[] logRecords;
  private final double[] shrinkage;
  private final double[] power;

  /** Points that are empty, or that say nothing new or contradict a smaller batch, are left out. */
  public CombinerCurve(List<Point> seen) {
    List<Point> kept = new ArrayList<>();
    for (Point point : seen.stream().sorted(Comparator.comparingDouble(Point::records)).toList()) {
      Point last = kept.isEmpty() ? new Point(1.5, 1) : kept.get(kept.size() - 1);
      if (point.adds(last.records)) {
        kept.add(new Point(point.records, Math.max(point.left, last.left)));
      }
    }
    points = kept.toArray(Point[]::new);
    logRecords = kept.stream().mapToDouble(point -> Math.log(point.records)).toArray();
    shrinkage = kept.stream().mapToDouble(Point::shrinkage).toArray();
    power = new double[points.length];
    for (int i = 0; i < points.length; i++) {
      power[i] = i == 0 ? powerBelow(points) : power(points[i - 1], points[i]);
    }
  }

  /** The curve that leaves what these spills did, and passes through the batches beyond them. */
  public static CombinerCurve through(Spills spills, List<Point> beyond) {
    List<Point> points = new ArrayList<>(beyond);
    points.removeIf(point -> !point.adds(spills.perSpill));
    List<Point> around =
        points.isEmpty() || spills.perSpill < FEWEST_RECORDS || spills.left < 1
            ? List.of()
            : byZipf(spills, Collections.min(points, Comparator.comparingDouble(Point::records)));
    points.addAll(around.isEmpty() ? List.of(onePoint(spills)) : around);
    return new CombinerCurve(points);
  }

  /** Points up to the next batch that was seen, or none if the law cannot explain the spills. */
  private static List<Point> byZipf(Spills spills, Point next) {
    ZipfKeys keys = ZipfKeys.through(spills, next);
    List<Point> points = new ArrayList<>();
    if (Math.abs(spills.leftBy(keys::distinctAmong) / spills.left - 1) > 0.01) {
      return points;
    }
    for (double records = spills.perSpill; records >= FEWEST_RECORDS; records /= STEP) {
      points.add(capped(records, keys.distinctAmong(records)));
    }
    double miss = next.left / keys.distinctAmong(next.records);
    for (double records = 2 * spills.perSpill; next.adds(records); records *= STEP) {
      double way = Math.log(records / spills.perSpill) / Math.log(next.records / spills.perSpill);
      double left = keys.distinctAmong(records) * Math.pow(miss, way);
      points.add(capped(records, Math.min(next.left, left)));
    }
    return points;
  }

  /** A full spill's share of what was left, along the usual curve. */
  private static Point onePoint(Spills spills) {
    Point point = capped(spills.perSpill, spills.left * spills.perSpill / spills.records);
    for (int round = 0; round < 3; round++) {
      double modelled = spills.leftBy(new CombinerCurve(List.of(point))::left);
      point = capped(spills.perSpill, point.left * spills.left / modelled);
    }
    return point;
  }

  private static Point capped(double records, double left) {
    return new Point(records, Math.min(records, left));
  }

  private static double power(Point smaller, Point larger) {
    return Math.log(larger.shrinkage() / smaller.shrinkage())
        / Math.log(Math.log(larger.records) / Math.log(smaller.records));
  }

  private static double powerBelow(Point[] points) {
    return points.length == 1 ? USUAL_POWER : Math.max(0, power(points[0], points[1]));
  }

  /** The curve of a combiner that leaves this multiple of what this one does. */
  public CombinerCurve times(double factor) {
    return new CombinerCurve(
        Arrays.stream(points).map(point -> capped(point.records, point.left * factor)).toList());
  }

  public double left(double records) {
    if (points.length == 0 || records <= 1) {
      return records;
    }
    int above = 0;
    while (above < points.length && points[above].records < records) {
      above++;
    }
    int anchor = Math.min(above, points.length - 1);
    double relative = Math.log(records) / logRecords[anchor];
    double left = records * Math.exp(-shrinkage[anchor] * Math.pow(relative, power[anchor]));
    double least = above == 0 ? 1 : points[above - 1].left;
    double most = above == points.length ? records : points[above].left;
    return Math.min(records, Math.max(least, Math.min(most, left)));
  }
}
