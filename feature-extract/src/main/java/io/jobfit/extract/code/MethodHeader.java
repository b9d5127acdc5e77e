package io.jobfit.extract.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The little that is read of every class. Names are as the JVM spells them, with slashes.
 *
 * @param parent null for {@code Object}
 * @param methods only those with a body that Hadoop may call
 */
record MethodHeader(String name, @Nullable String parent, List<Method> methods) {
  private static final Set<String> CALLED = Set.of("map", "reduce", "run");

  record Method(String name, String descriptor, boolean bridge) {}

  /** Throws a runtime exception of any kind for bytes that are no class that it knows. */
  static MethodHeader read(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    List<Method> methods = new ArrayList<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            if (CALLED.contains(name)
                && (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC)) == 0) {
              methods.add(new Method(name, descriptor, (access & Opcodes.ACC_BRIDGE) != 0));
            }
            return null;
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return new MethodHeader(reader.getClassName(), reader.getSuperName(), methods);
  }

  boolean declares(String method, String descriptor) {
    return methods.stream()
        .anyMatch(one -> one.name().equals(method) && one.descriptor().equals(descriptor));
  }

  /** As a configuration spells it. */
  String className() {
    return name.replace('/', '.');
  }
}
