package io.jobfit.profiler.agent;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.openjdk.btrace.core.DebugSupport;
import org.openjdk.btrace.core.SharedSettings;
import org.openjdk.btrace.instr.BTraceProbeFactory;
import org.openjdk.btrace.instr.BTraceTransformer;

/**
 * Has BTrace put the probes into Hadoop's classes as they load. BTrace serves as a library: its own
 * agent, with its server, its output file and its polling threads, is never started.
 */
final class Weaver implements ClassFileTransformer {
  private static final String[] SCRIPTS = {
    "TaskProbes", "MapProbes", "ReduceProbes", "SortProbes", "StreamProbes"
  };

  /** Spares BTrace a look at the thousands of other classes. */
  private static final String[] PROBED = {
    "org/apache/hadoop/mapred/MapTask",
    "org/apache/hadoop/mapred/ReduceTask",
    "org/apache/hadoop/mapred/Task",
    "org/apache/hadoop/mapred/IFile$Writer",
    "org/apache/hadoop/mapred/Merger$MergeQueue",
    "org/apache/hadoop/mapreduce/ReduceContext",
    "org/apache/hadoop/mapreduce/task/Reduce",
    "org/apache/hadoop/mapreduce/task/reduce/",
    "org/apache/hadoop/io/compress/",
    "org/apache/hadoop/fs/RawLocalFileSystem$",
    "org/apache/hadoop/streaming/PipeMapRed"
  };

  private final BTraceTransformer btrace;

  private Weaver(BTraceTransformer btrace) {
    this.btrace = btrace;
  }

  static Weaver create(Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    openJavaLangToBTrace(instrumentation);
    SharedSettings settings = SharedSettings.GLOBAL;
    settings.setTrusted(true);
    BTraceTransformer btrace = new BTraceTransformer(new DebugSupport(settings));
    BTraceProbeFactory factory = new BTraceProbeFactory(settings);
    for (String script : SCRIPTS) {
      btrace.register(factory.createProbe(compiled(script)));
    }
    return new Weaver(btrace);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] original) {
    if (name == null || redefined != null || !isProbed(name)) {
      return null;
    }
    AtomicReference<byte[]> linked = new AtomicReference<>();
    Agent.asOverhead(
        () -> {
          try {
            byte[] woven = btrace.transform(loader, name, null, domain, original);
            linked.set(woven == null || woven == original ? null : Linker.link(woven));
          } catch (Throwable e) {
            Recording.giveUp(e);
          }
        });
    return linked.get();
  }

  private static boolean isProbed(String name) {
    for (String prefix : PROBED) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static byte[] compiled(String script) throws IOException {
    String path = "/btrace/io/jobfit/profiler/agent/" + script + ".class";
    try (InputStream in = Weaver.class.getResourceAsStream(path)) {
      if (in == null) {
        throw new IOException("The profiler's jar lacks " + path);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
        bytes.write(buffer, 0, n);
      }
      return bytes.toByteArray();
    }
  }

  /** As {@code --add-opens} would, which Java 8 rejects, and for the boot class path alone. */
  private static void openJavaLangToBTrace(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (System.getProperty("java.specification.version").startsWith("1.")) {
      return;
    }
    Method moduleOf = Class.class.getMethod("getModule");
    Set<Object> btrace = Collections.singleton(moduleOf.invoke(SharedSettings.class));
    Instrumentation.class
        .getMethod(
            "redefineModule",
            moduleOf.getReturnType(),
            Set.class,
            Map.class,
            Map.class,
            Set.class,
            Map.class)
        .invoke(
            instrumentation,
            moduleOf.invoke(Object.class),
            Collections.emptySet(),
            Collections.emptyMap(),
            Collections.singletonMap("java.lang", btrace),
            Collections.emptySet(),
            Collections.emptyMap());
  }
}
