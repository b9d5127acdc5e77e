package io.jobfit.mapreduce.schedule;

import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Simulates jobs on YARN's shared pool of containers, or on Hadoop 1's two pools of slots.
 *
 * <p>All working tasks slow down together as the nodes fill, so their ends are kept on a second
 * clock, {@code progress}, which runs slower than real time by the present slowdown.
 */
final class Simulation {
  private static final double TINY = 1e-9;

  /** YARN lets application masters have only a part of the pool, so that tasks still fit. */
  private static final double MASTERS_LIMIT = 0.5;

  /** On a full cluster, no job looks for room behind so many that have found none. */
  private static final int MOST_PASSED_OVER = 50;

  private static final Comparator<RunningJob> BY_ARRIVAL =
      Comparator.comparingDouble(job -> job.entry.arrival());

  private final ClusterWorkload.Order order;
  private final @Nullable List<ClusterWorkload.ScheduledTask> timeline;
  private final List<RunningJob> jobs = new ArrayList<>();
  private final List<RunningJob> unlaunched;
  private final List<RunningJob> active = new ArrayList<>();

  /** Those of the active jobs that have tasks left to start. */
  private final List<RunningJob> wanting = new ArrayList<>();

  private final PriorityQueue<TaskGroup> working = new PriorityQueue<>();
  private final PriorityQueue<TaskGroup> returning = new PriorityQueue<>();
  private final int nodes;
  private final boolean shared;

  private double now;
  private double progress;
  private double slowdown = 1;
  private double nextOpening;

  /** The shares of the pool that maps, reducers, and all application masters but one use. */
  private double mapsShare;

  private double reducersShare;
  private double mastersShare;
  private double busyTasks;
  private double busyUses;
  private double busyKnees;

  Simulation(
      ClusterWorkload workload,
      boolean grouped,
      @Nullable List<ClusterWorkload.ScheduledTask> timeline) {
    for (ClusterWorkload.JobEntry entry : workload.jobs()) {
      jobs.add(new RunningJob(jobs.size(), entry, grouped));
    }
    this.unlaunched = new ArrayList<>(jobs);
    unlaunched.sort(BY_ARRIVAL);
    this.order = workload.order();
    this.timeline = timeline;
    this.nodes = jobs.get(0).load.nodes();
    this.shared = jobs.get(0).load.sharedPool();
  }

  List<Schedule> run() {
    while (!active.isEmpty() || !unlaunched.isEmpty()) {
      nextOpening = HeartbeatAllocator.NEVER;
      launchWhatIsDue();
      while (startOne()) {
        measureSlowdown();
      }
      advance();
    }
    return jobs.stream().map(RunningJob::schedule).toList();
  }

  private void launchWhatIsDue() {
    for (int i = 0; i < unlaunched.size(); i++) {
      RunningJob job = unlaunched.get(i);
      double due = job.entry.arrival();
      if (due > now + TINY) {
        nextOpening = Math.min(nextOpening, due);
        return;
      }
      for (int earlier : job.entry.after()) {
        due = Math.max(due, jobs.get(earlier).finish);
      }
      due += job.entry.gap();
      if (due > now + TINY) {
        nextOpening = Math.min(nextOpening, due);
      } else if (active.isEmpty() || hasCapacityForMaster(job)) {
        job.launch(now);
        active.add(unlaunched.remove(i--));
        wanting.add(job);
        countMasters();
      } else {
        // Masters are admitted in turn.
        return;
      }
    }
  }

  /** The tasks of every running job must still fit with the masters, or none could end. */
  private boolean hasCapacityForMaster(RunningJob job) {
    double masters = mastersShare + job.entry.masterShare();
    if (!shared || masters > MASTERS_LIMIT || masters + mapsShare + reducersShare > 1 + TINY) {
      return !shared;
    }
    double largestMap = job.maps.footprint;
    double largestReducer = job.reduces.load.count() > 0 ? job.reduces.footprint : 0;
    for (RunningJob other : active) {
      largestMap = Math.max(largestMap, other.maps.footprint);
      largestReducer =
          Math.max(largestReducer, other.reduces.load.count() > 0 ? other.reduces.footprint : 0);
    }
    return masters + Math.max(largestMap, largestReducer) + reducersShare <= 1 + TINY;
  }

  /** A job's own slots already allow for one master. */
  private void countMasters() {
    mastersShare = 0;
    for (int i = 1; shared && i < active.size(); i++) {
      mastersShare += active.get(i).entry.masterShare();
    }
  }

  /** Hadoop asks for reducers at a higher priority, so capacity is reserved for one that is due. */
  private boolean startOne() {
    TaskLane chosen = null;
    int chosenCapacity = 0;
    int passedOver = 0;
    for (int i = 0;
        i < wanting.size()
            && ((chosen == null && passedOver < MOST_PASSED_OVER)
                || order == ClusterWorkload.Order.FAIR);
        i++) {
      RunningJob job = wanting.get(i);
      TaskLane lane = asking(job.reduces) ? job.reduces : job.maps;
      int capacity = lane.side == TaskType.REDUCE || asking(lane) ? capacity(lane) : 0;
      if (capacity == 0 && !shared && lane.side == TaskType.REDUCE && asking(job.maps)) {
        lane = job.maps;
        capacity = capacity(lane);
      }
      passedOver += shared && lane.waiting() > 0 && lane.allocator.opensAt <= now ? 1 : 0;
      if (capacity > 0 && (chosen == null || job.poolShare() < chosen.job.poolShare())) {
        chosen = lane;
        chosenCapacity = capacity;
      }
    }
    if (chosen != null) {
      start(chosen, chosenCapacity);
      if (chosen.job.maps.waiting() + chosen.job.reduces.waiting() == 0) {
        wanting.remove(chosen.job);
      }
    }
    return chosen != null;
  }

  private boolean asking(TaskLane lane) {
    if (lane.started == lane.load.count()) {
      return false;
    }
    if (lane.allocator.opensAt > now + TINY) {
      nextOpening = Math.min(nextOpening, lane.allocator.opensAt);
      return false;
    }
    return !isEarly(lane) || lane.load.fitting(earlyReducersLimit(lane.job) - reducersShare) > 0;
  }

  /** How many of a lane's tasks could start now. */
  private int capacity(TaskLane lane) {
    if (!shared) {
      return lane.load.fitting(1 - (lane.side == TaskType.MAP ? mapsShare : reducersShare));
    }
    double free = 1 - mapsShare - reducersShare - mastersShare;
    return lane.load.fitting(
        isEarly(lane) ? Math.min(free, earlyReducersLimit(lane.job) - reducersShare) : free);
  }

  private boolean isEarly(TaskLane lane) {
    return shared && lane.side == TaskType.REDUCE && !lane.job.maps.done();
  }

  /** Hadoop pre-empts reducers that would starve the maps; here they are never started. */
  private double earlyReducersLimit(RunningJob job) {
    double limit = job.reducersLimit();
    return job.maps.waiting() == 0
        ? limit
        : Math.min(limit, 1 - mastersShare - largestWaitingMap());
  }

  private double largestWaitingMap() {
    double largest = 0;
    for (int i = 0; i < wanting.size(); i++) {
      TaskLane maps = wanting.get(i).maps;
      largest = Math.max(largest, maps.waiting() > 0 ? maps.footprint : 0);
    }
    return largest;
  }

  private void start(TaskLane lane, int capacity) {
    TaskGroup group = lane.start(now, capacity, lane.job.longestRow(lane, now), slowdown);
    allocate(lane, group.width);
    double straggler = lane.takeStraggler();
    if (straggler > group.due) {
      // It uses no container of its own, but its stage cannot end before it does.
      lane.stragglers++;
      begin(new TaskGroup(lane, group.first, 0, 0, now, 0), straggler);
    }
    begin(group, group.due);
  }

  private void begin(TaskGroup group, double seconds) {
    RunningJob job = group.lane.job;
    if (group.lane.side == TaskType.REDUCE && !job.maps.done()) {
      group.lateSeconds = seconds * (1 - job.load.earlyShare());
    }
    work(group, seconds - group.lateSeconds);
  }

  private void work(TaskGroup group, double seconds) {
    group.due = progress + seconds;
    count(group.lane, group.busy);
    working.add(group);
  }

  private void count(TaskLane lane, double tasks) {
    busyTasks += tasks;
    busyUses += tasks * lane.use;
    busyKnees += tasks * lane.load.contention().knee();
  }

  private void allocate(TaskLane lane, int containers) {
    if (lane.side == TaskType.MAP) {
      mapsShare += containers * lane.footprint;
    } else {
      reducersShare += containers * lane.footprint;
    }
  }

  private void measureSlowdown() {
    slowdown = Contention.slowdownOfAll(busyTasks, busyUses, busyKnees, nodes);
  }

  private void advance() {
    TaskGroup ending = working.peek();
    TaskGroup back = returning.peek();
    double nextEnd =
        ending == null ? HeartbeatAllocator.NEVER : now + (ending.due - progress) * slowdown;
    double nextGrant = back == null ? nextOpening : Math.min(back.due, nextOpening);
    double next = Math.min(nextEnd, nextGrant);
    if (!Double.isFinite(next)) {
      throw new IllegalStateException("The schedule cannot go on: " + jobs.get(0).load);
    }
    progress += (next - now) / slowdown;
    now = next;
    if (nextEnd <= nextGrant) {
      end(working.remove());
      measureSlowdown();
    } else if (back != null && back.due <= now) {
      returning.remove();
      back.lane.containersInUse -= back.width;
      allocate(back.lane, -back.width);
    }
  }

  private void end(TaskGroup group) {
    TaskLane lane = group.lane;
    RunningJob job = lane.job;
    count(lane, -group.busy);
    if (group.lateSeconds > 0) {
      job.stalled.add(group);
    } else {
      finish(group);
    }
    while (job.maps.done() && !job.stalled.isEmpty()) {
      TaskGroup reducers = job.stalled.remove(job.stalled.size() - 1);
      work(reducers, reducers.lateSeconds);
      reducers.lateSeconds = 0;
    }
    if (job.maps.done() && job.reduces.done()) {
      job.finish = now + job.load.delays().commit();
      active.remove(job);
      countMasters();
    }
  }

  private void finish(TaskGroup group) {
    TaskLane lane = group.lane;
    lane.finished += group.tasks;
    lane.stragglers -= group.tasks == 0 ? 1 : 0;
    lane.containerSeconds += group.busy * (now - group.start);
    if (lane.side == TaskType.MAP) {
      lane.job.mapsEnded(now);
    }
    if (timeline != null) {
      timeline.add(
          new ClusterWorkload.ScheduledTask(
              lane.job.position, lane.side, group.first, group.start, now));
    }
    boolean wanted = jobs.size() > 1 || lane.job.maps.waiting() + lane.job.reduces.waiting() > 0;
    if (wanted && group.width > 0) {
      group.due = now + lane.job.load.delays().regrant();
      returning.add(group);
    }
  }
}
