package io.jobfit.mapreduce.schedule;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The ends of running tasks. Those within one tick come as one, at their mean, so adding an end
 * takes no search and the number of events does not grow with the tasks.
 */
final class TaskEndQueue {
  /** One for each bit of {@link #filled}. The few ends beyond them wait in a queue. */
  private static final int TICKS = Long.SIZE;

  private static final Comparator<End> SOONEST_FIRST =
      (one, other) -> Double.compare(one.due, other.due);

  // By tick. Flat arrays spare the test for an empty tick, which a CPU cannot foresee.
  private final double[] dueSums = new double[TICKS];
  private final int[] containers = new int[TICKS];

  // How the tasks, and those at work, differ from the containers. Mostly they don't.
  private final int[] moreTasks = new int[TICKS];
  private final double[] moreBusy = new double[TICKS];

  private final PriorityQueue<End> far = new PriorityQueue<>(1, SOONEST_FIRST);
  private final End soon = new End();
  private double ticksPerSecond;
  private long filled;
  private long currentTick;

  /** Tasks that end together. A container may have run several, with gaps between. */
  static final class End {
    double due;
    int containers;
    int tasks;

    /** How many of them are at work on average. */
    double busy;

    private End set(double due, int containers, int tasks, double busy) {
      this.due = due;
      this.containers = containers;
      this.tasks = tasks;
      this.busy = busy;
      return this;
    }
  }

  TaskEndQueue(double tickSeconds) {
    this.ticksPerSecond = 1 / tickSeconds;
  }

  /** Forgets all ends, and goes on with ticks of another length. */
  void restart(double tickSeconds) {
    ticksPerSecond = 1 / tickSeconds;
    far.clear();
    while (filled != 0) {
      empty(Long.numberOfTrailingZeros(filled));
    }
  }

  /** To be called before ends are added, with a time that none of them comes before. */
  void advanceTo(double now) {
    long tick = (long) (now * ticksPerSecond);
    currentTick = filled == 0 ? tick : Math.max(currentTick, Math.min(tick, firstTick()));
  }

  void add(double due, int holding, int ending, double working) {
    long tick = tickOf(due);
    if (tick - currentTick >= TICKS) {
      far.add(new End().set(due, holding, ending, working));
      return;
    }
    int place = place(tick);
    filled |= 1L << place;
    dueSums[place] += due * holding;
    containers[place] += holding;
    moreTasks[place] += ending - holding;
    moreBusy[place] += working - holding;
  }

  /** The same for tasks that start together, each in a container of its own, but quicker. */
  void addEach(double start, TaskLoad load, int first, int last) {
    TaskTimeSpread spread = load.spread();
    double seconds = load.seconds();
    double before = spread.upTo(first);
    long places = 0;
    for (int task = first; task < last; task++) {
      double after = spread.upTo(task + 1);
      double due = start + (after - before) * seconds;
      long tick = tickOf(due);
      if (tick - currentTick >= TICKS) {
        add(due, 1, 1, 1);
      } else {
        int place = place(tick);
        places |= 1L << place;
        dueSums[place] += due;
        containers[place]++;
      }
      before = after;
    }
    filled |= places;
  }

  /** The answer holds until the next call. */
  @Nullable End first() {
    End later = far.peek();
    if (filled == 0) {
      return later;
    }
    int place = place(firstTick());
    int count = containers[place];
    soon.set(dueSums[place] / count, count, count + moreTasks[place], count + moreBusy[place]);
    return later == null || soon.due <= later.due ? soon : later;
  }

  /** Takes out what {@link #first} gave. */
  void remove(End first) {
    if (first.equals(soon)) {
      empty(place(firstTick()));
    } else {
      far.remove();
    }
  }

  private void empty(int place) {
    filled &= ~(1L << place);
    dueSums[place] = 0;
    containers[place] = 0;
    moreTasks[place] = 0;
    moreBusy[place] = 0;
  }

  private long tickOf(double due) {
    return Math.max(currentTick, (long) (due * ticksPerSecond));
  }

  private long firstTick() {
    return currentTick + Long.numberOfTrailingZeros(Long.rotateRight(filled, place(currentTick)));
  }

  private static int place(long tick) {
    return (int) tick & (TICKS - 1);
  }
}
