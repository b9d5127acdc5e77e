package io.jobfit.profiler.agent;

import org.jspecify.annotations.Nullable;
import org.openjdk.btrace.libs.org.objectweb.asm.ClassReader;
import org.openjdk.btrace.libs.org.objectweb.asm.ClassVisitor;
import org.openjdk.btrace.libs.org.objectweb.asm.ClassWriter;
import org.openjdk.btrace.libs.org.objectweb.asm.Handle;
import org.openjdk.btrace.libs.org.objectweb.asm.MethodVisitor;
import org.openjdk.btrace.libs.org.objectweb.asm.Opcodes;

/**
 * Makes the places that BTrace has probed call the scripts' methods directly.
 *
 * <p>BTrace would call a copy of each, inside a guard against recursion that costs about 100 ns a
 * call: with five calls a record, as much as a light mapper. These probes call no probed code.
 */
final class Linker extends ClassVisitor {
  /** BTrace's names are this, the script's class with {@code $} for dots, and the method. */
  private static final String PREFIX = "$btrace$";

  private Linker(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  static byte[] link(byte[] woven) {
    ClassWriter linked = new ClassWriter(0);
    new ClassReader(woven).accept(new Linker(linked), 0);
    return linked.toByteArray();
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return name.startsWith(PREFIX)
        ? null
        : new Calls(super.visitMethod(access, name, descriptor, signature, exceptions));
  }

  /** BTrace calls its copies by invokestatic up to Java 14, and by invokedynamic after. */
  private static final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (name.startsWith(PREFIX)) {
        callScript(name, descriptor);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      if (name.startsWith(PREFIX)) {
        callScript(name, descriptor);
      } else {
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
      }
    }

    private void callScript(String name, String descriptor) {
      int method = name.lastIndexOf('$');
      String script = name.substring(name.lastIndexOf('$', method - 1) + 1, method);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          "io/jobfit/profiler/agent/" + script,
          name.substring(method + 1),
          descriptor,
          false);
    }
  }
}
