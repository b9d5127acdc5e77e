package io.jobfit.profiler.agent;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which attempts are profiled. */
final class Selection {
  private static final Pattern ATTEMPT = Pattern.compile("attempt_\\S+_[mr]_(\\d+)_(\\d+)");

  /** A restarted application master numbers its attempts from the next thousand. */
  private static final int ATTEMPTS_PER_MASTER = 1000;

  private Selection() {}

  /**
   * Takes evenly spaced tasks, starting with the first. Only a task's first attempt is taken, so
   * even a profiler that brought the JVM down would cost a retry and not the job.
   */
  static boolean includes(String commandLine, double fraction) {
    Matcher attempt = ATTEMPT.matcher(commandLine);
    if (!attempt.find()) {
      return true;
    }
    int task = Integer.parseInt(attempt.group(1));
    return Integer.parseInt(attempt.group(2)) % ATTEMPTS_PER_MASTER == 0
        && Math.floor(task * fraction) > Math.floor((task - 1) * fraction);
  }
}
