package io.jobfit.profiler.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reaches into Hadoop's objects, whose classes the boot class path cannot name. */
final class Reflection {
  private Reflection() {}

  static Object field(Object owner, String name) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field.get(owner);
        }
      }
    }
    throw new NoSuchFieldException(owner.getClass().getName() + "." + name);
  }

  /** Calls a public method whose parameters are all strings. */
  static Object call(Object owner, String name, String... arguments)
      throws ReflectiveOperationException {
    Class<?>[] types = new Class<?>[arguments.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = String.class;
    }
    Method method = owner.getClass().getMethod(name, types);
    method.setAccessible(true);
    return method.invoke(owner, (Object[]) arguments);
  }

  /** The value of the first of these keys that a configuration has, or else the empty string. */
  static String setting(Object conf, String... keys) throws ReflectiveOperationException {
    for (String key : keys) {
      String value = ((String) call(conf, "get", key, "")).trim();
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }
}
