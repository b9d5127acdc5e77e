package io.jobfit.profiler.sampler;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.btrace.libs.org.objectweb.asm.ClassReader;
import org.openjdk.btrace.libs.org.objectweb.asm.ClassVisitor;
import org.openjdk.btrace.libs.org.objectweb.asm.ClassWriter;
import org.openjdk.btrace.libs.org.objectweb.asm.MethodVisitor;
import org.openjdk.btrace.libs.org.objectweb.asm.Opcodes;

/** Finds the methods that are an {@link Action}, as their classes load, and has them ask first. */
final class GuardWeaver implements ClassFileTransformer {
  private static final List<String> JDK = Arrays.asList(Action.JDK_CLASSES);

  private final Consumer<String> refusal;
  private final Executor timer;

  private GuardWeaver(Executor timer, Consumer<String> refusal) {
    this.timer = timer;
    this.refusal = refusal;
  }

  static void install(Instrumentation instrumentation, Executor timer, Consumer<String> refusal)
      throws ClassNotFoundException, UnmodifiableClassException {
    List<Class<?>> loaded = new ArrayList<>();
    for (String name : JDK) {
      loaded.add(Class.forName(name, false, null));
    }
    // These load the weaver's own classes, which could not be done from within it.
    weave(ClassLoader.getSystemClassLoader(), read(null, "org/apache/hadoop/fs/FilterFileSystem"));
    instrumentation.addTransformer(new GuardWeaver(timer, refusal), true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().matches("org\\.apache\\.hadoop\\.(fs|hdfs|ipc)\\.[\\w.]+(\\$Invoker)?")) {
        loaded.add(type);
      }
    }
    instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] original) {
    boolean required = name != null && JDK.contains(name.replace('/', '.'));
    if (loader == null && !required) {
      return null;
    }
    try {
      AtomicReference<byte[]> woven = new AtomicReference<>();
      timer.execute(() -> woven.set(weave(loader, new ClassReader(original))));
      if (woven.get() == null && required) {
        throw new IllegalStateException("it is not as in Java 8 to 21");
      }
      return woven.get();
    } catch (Throwable e) {
      // The JVM would swallow this, and load the class as it is.
      refusal.accept("uses the class " + name + ", which the sampler cannot guard: " + e);
      return null;
    }
  }

  private static byte @Nullable [] weave(@Nullable ClassLoader loader, ClassReader type) {
    Map<String, Action> actions = actions(loader, type);
    if (actions.isEmpty()) {
      return null;
    }
    boolean hasFrames = type.readUnsignedShort(6) >= Opcodes.V1_6;
    ClassWriter woven = new ClassWriter(type, ClassWriter.COMPUTE_MAXS);
    type.accept(
        new ClassVisitor(Opcodes.ASM9, woven) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            Action action = actions.get(name + descriptor);
            return action == null
                ? next
                : new GuardedMethod(next, action, access, descriptor, hasFrames);
          }
        },
        0);
    return woven.toByteArray();
  }

  /** By each method's name and descriptor. */
  private static Map<String, Action> actions(@Nullable ClassLoader loader, ClassReader type) {
    Map<String, Action> actions = new HashMap<>();
    String owner = type.getClassName();
    type.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            boolean onPath =
                (access & Opcodes.ACC_STATIC) == 0
                    && descriptor.startsWith("(Lorg/apache/hadoop/fs/Path;");
            Action action = onPath ? Action.ofFileSystem(name) : Action.of(owner, name, descriptor);
            if (action != null && (!onPath || isFileSystem(loader, type))) {
              actions.put(name + descriptor, action);
            }
            return null;
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return actions;
  }

  /** Reads the superclasses' files: a class that was loaded from here would not be woven. */
  private static boolean isFileSystem(@Nullable ClassLoader loader, ClassReader type) {
    String parent = type.getSuperName();
    return type.getClassName().matches("org/apache/hadoop/fs/(Abstract)?FileSystem")
        || (!parent.startsWith("java/") && isFileSystem(loader, read(loader, parent)));
  }

  private static ClassReader read(@Nullable ClassLoader loader, String name) {
    ClassLoader source = loader == null ? ClassLoader.getSystemClassLoader() : loader;
    try (InputStream in = source.getResourceAsStream(name + ".class")) {
      return new ClassReader(in);
    } catch (IOException e) {
      throw new UncheckedIOException(name, e);
    }
  }
}
