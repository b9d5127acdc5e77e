package io.jobfit.profiler.sampler;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.apache.hadoop.fs.AbstractFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a sample's driver and tasks from changing anything but their {@link OwnFiles}. Deleting,
 * renaming or altering another file is skipped, and seems to succeed. Whatever else could change
 * something ends the JVM before it is done. This is for programs that mean well, and no sandbox.
 */
public final class Guard {
  /** Woven code asks this whether a call is to be made. */
  public static final BiPredicate<String, Object[]> ENTER =
      (action, arguments) -> installed().enter(Action.valueOf(action), arguments);

  /** Woven code gives this the result of each call that was made. */
  public static final BiPredicate<String, Object> LEAVE =
      (action, result) -> installed().leave(Action.valueOf(action), result);

  /** A program that has asked so often is waiting for the file to go. */
  private static final int MOST_SKIPS = 100;

  /** Above 0 within a call that has been allowed, and within the sampler's own work. */
  private static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);

  private static @Nullable Guard installed;

  private final OwnFiles own;
  private final boolean makesFiles;
  private final Consumer<String> refusal;
  private final Map<String, Integer> skips = new ConcurrentHashMap<>();

  /**
   * Guards nothing until it is installed.
   *
   * @param makesFiles whether new files may be made anywhere, for the caller to delete in the end
   * @param refusal is told what the JVM was about to do, and must end it
   */
  Guard(OwnFiles own, boolean makesFiles, Consumer<String> refusal) {
    this.own = own;
    this.makesFiles = makesFiles;
    this.refusal = refusal;
  }

  /** The weaver, which looks at every class that loads, is run through {@code timer}. */
  void install(Instrumentation instrumentation, Executor timer) {
    installed = this;
    suspend();
    try {
      GuardWeaver.install(instrumentation, timer, refusal);
    } catch (ClassNotFoundException | UnmodifiableClassException | RuntimeException e) {
      refusal.accept("runs on a Java or a Hadoop that the sampler cannot guard: " + e);
    } finally {
      resume();
    }
  }

  private static Guard installed() {
    return Objects.requireNonNull(installed);
  }

  /** Lets this thread do anything, until {@link #resume}. */
  static void suspend() {
    DEPTH.get()[0]++;
  }

  static void resume() {
    DEPTH.get()[0]--;
  }

  private boolean enter(Action action, Object[] arguments) {
    boolean allowed = DEPTH.get()[0] > 0;
    suspend();
    try {
      allowed = allowed || allows(action, arguments);
    } catch (IOException e) {
      allowed = refuse("changes a file that the sampler cannot check: " + e);
    } finally {
      if (!allowed || !action.coversInnerCalls()) {
        resume();
      }
    }
    return allowed;
  }

  private boolean leave(Action action, @Nullable Object result) {
    try {
      if (action == Action.MAKE_TEMPORARY_FILE && result != null) {
        own.addNew(Target.of((File) result));
      }
    } catch (IOException e) {
      return refuse("makes a file that the sampler cannot check: " + e);
    } finally {
      if (action.coversInnerCalls()) {
        resume();
      }
    }
    return true;
  }

  /** The first of the arguments is the object that is called. */
  private boolean allows(Action action, Object[] arguments) throws IOException {
    switch (action) {
      case DELETE:
        return mayChange("deleting", targets(arguments).get(0));
      case ALTER:
        return mayChange("altering", targets(arguments).get(0));
      case RENAME:
        return mayRename(targets(arguments));
      case MAKE_FOLDER:
      case MAKE_FILE:
        Target made = targets(arguments).get(0);
        return made.exists() || mayWrite(made);
      case OPEN:
        return onlyReads(arguments) || mayWrite(targets(arguments));
      case WRITE:
        return mayWrite(targets(arguments));
      case MAKE_TEMPORARY_FILE:
        return true;
      case CHANGE_UNNAMED:
        return false;
      case START_PROCESS:
        return mayStart((String[]) arguments[1]);
      case CONNECT:
        return HadoopCalls.mayConnect()
            || refuse("connects to " + address(arguments) + ", where it could change anything");
      case OPEN_DATABASE:
        return refuse("opens a database, through " + arguments[0].getClass().getName());
      case CALL_HADOOP_SERVER:
        String request = ((Method) arguments[2]).getName();
        return HadoopCalls.mayRequest(request)
            || refuse("sends Hadoop the request " + request + " by itself");
    }
    throw new AssertionError(action);
  }

  private boolean mayChange(String doing, Target file) throws IOException {
    return own.contains(file) || !file.exists() || skip(doing + " " + file);
  }

  private boolean mayRename(List<Target> files) throws IOException {
    Target from = files.get(0);
    Target to = files.get(1);
    if (own.contains(from) && (own.contains(to) || (makesFiles && !to.exists()))) {
      own.rename(from, to);
      return true;
    }
    return !from.exists() || skip("renaming " + from + " to " + to);
  }

  private boolean mayWrite(List<Target> files) throws IOException {
    boolean allowed = !files.isEmpty() || refuse("writes to a file that the sampler cannot name");
    for (Target file : files) {
      allowed &= mayWrite(file);
    }
    return allowed;
  }

  private boolean mayWrite(Target file) throws IOException {
    if (own.contains(file) || file.isStream()) {
      return true;
    }
    if (!makesFiles) {
      return refuse("writes to " + file + ", outside the job's output folder");
    }
    if (file.exists()) {
      return refuse("writes to " + file + ", which exists");
    }
    own.addNew(file);
    return true;
  }

  /** Without its native library, Hadoop sets permissions with {@code chmod}. */
  private boolean mayStart(String[] command) throws IOException {
    return HadoopCalls.mayStart(command)
        || (command[0].equals("chmod")
            && command.length == 3
            && own.contains(Target.of(new File(command[2]))))
        || refuse("starts the program " + command[0] + ", which could change anything");
  }

  private boolean skip(String change) {
    int times = skips.merge(change, 1, Integer::sum);
    if (times == 1) {
      System.err.println("jobfit: a sample skips " + change);
    }
    return times > MOST_SKIPS && refuse("does not go on without " + change);
  }

  private boolean refuse(String doing) {
    refusal.accept(doing);
    return false;
  }

  /** The flags are {@code open}'s or {@code openat}'s, or else {@code RandomAccessFile}'s. */
  private static boolean onlyReads(Object[] arguments) {
    return arguments[0] instanceof RandomAccessFile
        ? ((Integer) arguments[2] & 2) == 0
        : ((Integer) arguments[arguments.length - 2] & 3) == 0;
  }

  private static Object address(Object[] arguments) {
    return Arrays.stream(arguments)
        .filter(one -> one instanceof SocketAddress || one instanceof InetAddress)
        .findFirst()
        .orElse("a server");
  }

  private static List<Target> targets(Object[] arguments) throws IOException {
    Object called = arguments[0];
    List<Target> targets = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument instanceof File) {
        targets.add(Target.of((File) argument));
      } else if (argument instanceof java.nio.file.Path) {
        targets.add(Target.of(((java.nio.file.Path) argument).toFile()));
      } else if (argument instanceof String
          && (called instanceof FileOutputStream || called instanceof RandomAccessFile)) {
        targets.add(Target.of(new File((String) argument)));
      } else if (argument instanceof Path) {
        targets.add(target(called, (Path) argument));
      } else if (argument instanceof Path[]) {
        for (Path path : (Path[]) argument) {
          targets.add(target(called, path));
        }
      }
    }
    return targets;
  }

  private static Target target(Object files, Path path) throws IOException {
    return files instanceof FileSystem
        ? Target.of((FileSystem) files, path)
        : Target.of((AbstractFileSystem) files, path);
  }
}
