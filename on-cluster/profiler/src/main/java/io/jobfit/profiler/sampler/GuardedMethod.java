package io.jobfit.profiler.sampler;

import org.openjdk.btrace.libs.org.objectweb.asm.Label;
import org.openjdk.btrace.libs.org.objectweb.asm.MethodVisitor;
import org.openjdk.btrace.libs.org.objectweb.asm.Opcodes;
import org.openjdk.btrace.libs.org.objectweb.asm.Type;

/**
 * Rewrites a method to this:
 *
 * <pre>{@code
 * if (!Guard.ENTER.test(action, new Object[] {this, arguments...})) return true;
 * try { the method } finally { Guard.LEAVE.test(action, result); }
 * }</pre>
 */
final class GuardedMethod extends MethodVisitor {
  private static final String OBJECT = "java/lang/Object";

  private final Action action;
  private final boolean isStatic;
  private final String descriptor;
  private final boolean hasFrames;
  private final Label body = new Label();

  GuardedMethod(
      MethodVisitor next, Action action, int access, String descriptor, boolean hasFrames) {
    super(Opcodes.ASM9, next);
    this.action = action;
    this.isStatic = (access & Opcodes.ACC_STATIC) != 0;
    this.descriptor = descriptor;
    this.hasFrames = hasFrames;
  }

  @Override
  public void visitCode() {
    mv.visitCode();
    pushArguments();
    ask("ENTER");
    int result = Type.getReturnType(descriptor).getSort();
    mv.visitJumpInsn(Opcodes.IFNE, body);
    if (result == Type.VOID || result == Type.BOOLEAN) {
      mv.visitInsn(Opcodes.ICONST_1);
      mv.visitInsn(result == Type.VOID ? Opcodes.RETURN : Opcodes.IRETURN);
    } else {
      // No result can be made up, so a call that is to be skipped fails.
      mv.visitTypeInsn(Opcodes.NEW, "java/lang/SecurityException");
      mv.visitInsn(Opcodes.DUP);
      mv.visitLdcInsn("A sample changes nothing outside its scratch folder");
      mv.visitMethodInsn(
          Opcodes.INVOKESPECIAL,
          "java/lang/SecurityException",
          "<init>",
          "(Ljava/lang/String;)V",
          false);
      mv.visitInsn(Opcodes.ATHROW);
    }
    mv.visitLabel(body);
    if (hasFrames) {
      mv.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    }
    // The method may start with a frame of its own, and two cannot share a place.
    mv.visitInsn(Opcodes.NOP);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      leave(opcode == Opcodes.ARETURN ? Opcodes.DUP : Opcodes.ACONST_NULL);
    }
    mv.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    Label thrown = new Label();
    mv.visitTryCatchBlock(body, thrown, thrown, null);
    mv.visitLabel(thrown);
    if (hasFrames) {
      mv.visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
    }
    leave(Opcodes.ACONST_NULL);
    mv.visitInsn(Opcodes.ATHROW);
    mv.visitMaxs(stack, locals);
  }

  private void leave(int pushResult) {
    mv.visitInsn(pushResult);
    ask("LEAVE");
    mv.visitInsn(Opcodes.POP);
  }

  /** Of the primitive ones, only an {@code int} can matter. The others are left null. */
  private void pushArguments() {
    Type[] arguments = Type.getArgumentTypes(descriptor);
    mv.visitIntInsn(Opcodes.SIPUSH, arguments.length + 1);
    mv.visitTypeInsn(Opcodes.ANEWARRAY, OBJECT);
    int slot = 0;
    for (int i = isStatic ? 1 : 0; i <= arguments.length; i++) {
      Type type = i == 0 ? Type.getObjectType(OBJECT) : arguments[i - 1];
      if (type.getSort() == Type.INT || type.getSort() >= Type.ARRAY) {
        mv.visitInsn(Opcodes.DUP);
        mv.visitIntInsn(Opcodes.SIPUSH, i);
        mv.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
        if (type.getSort() == Type.INT) {
          mv.visitMethodInsn(
              Opcodes.INVOKESTATIC,
              "java/lang/Integer",
              "valueOf",
              "(I)Ljava/lang/Integer;",
              false);
        }
        mv.visitInsn(Opcodes.AASTORE);
      }
      slot += type.getSize();
    }
  }

  /** Passes the value on the stack. It takes reflection, since the JDK cannot see the guard. */
  private void ask(String field) {
    String predicate = "java/util/function/BiPredicate";
    mv.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        "java/lang/ClassLoader",
        "getSystemClassLoader",
        "()Ljava/lang/ClassLoader;",
        false);
    mv.visitLdcInsn(Guard.class.getName());
    call("java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
    mv.visitLdcInsn(field);
    call("java/lang/Class", "getField", "(Ljava/lang/String;)Ljava/lang/reflect/Field;");
    mv.visitInsn(Opcodes.ACONST_NULL);
    call("java/lang/reflect/Field", "get", "(Ljava/lang/Object;)Ljava/lang/Object;");
    mv.visitTypeInsn(Opcodes.CHECKCAST, predicate);
    mv.visitInsn(Opcodes.SWAP);
    mv.visitLdcInsn(action.name());
    mv.visitInsn(Opcodes.SWAP);
    mv.visitMethodInsn(
        Opcodes.INVOKEINTERFACE,
        predicate,
        "test",
        "(Ljava/lang/Object;Ljava/lang/Object;)Z",
        true);
  }

  private void call(String owner, String method, String type) {
    mv.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, method, type, false);
  }
}
