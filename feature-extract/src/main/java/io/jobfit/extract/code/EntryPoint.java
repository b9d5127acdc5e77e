package io.jobfit.extract.code;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The method through which Hadoop calls a class's function: the erased one, which in a typed class
 * is the compiler's bridge.
 *
 * @param line the class and its ancestors, without Hadoop's {@code Mapper} or {@code Reducer}
 * @param owner the one of them that has the method's body
 */
record EntryPoint(
    List<MethodHeader> line, TaskType role, MethodHeader owner, String method, String descriptor) {
  private static final String NEW_API = "org/apache/hadoop/mapreduce/";
  private static final String OLD_API = "org/apache/hadoop/mapred/";
  private static final String OBJECT = "Ljava/lang/Object;";

  /** Gives a class's function to {@code toAnalyse}, or to {@code known} if Soot can add nothing. */
  static void find(
      MethodHeader header,
      TaskType role,
      Hierarchy classes,
      Consumer<EntryPoint> toAnalyse,
      Consumer<UserFunction> known) {
    String base = NEW_API + (role == TaskType.MAP ? "Mapper" : "Reducer");
    String name = role == TaskType.MAP ? "map" : "reduce";
    String context = "L" + base + "$Context;)V";
    String collector = "L" + OLD_API + "OutputCollector;L" + OLD_API + "Reporter;)V";
    List<List<String>> signatures =
        List.of(
            List.of(
                name,
                "(" + OBJECT + (role == TaskType.MAP ? OBJECT : "Ljava/lang/Iterable;") + context),
            List.of(
                name,
                "("
                    + OBJECT
                    + (role == TaskType.MAP ? OBJECT : "Ljava/util/Iterator;")
                    + collector),
            List.of("run", "(" + context));
    List<MethodHeader> line =
        classes.line(header).stream().takeWhile(one -> !one.name().equals(base)).toList();
    if (line.isEmpty()) {
      return;
    }
    for (List<String> signature : signatures) {
      for (MethodHeader owner : line) {
        if (owner.declares(signature.get(0), signature.get(1))) {
          toAnalyse.accept(new EntryPoint(line, role, owner, signature.get(0), signature.get(1)));
          return;
        }
      }
    }
    String beyond = String.valueOf(line.get(line.size() - 1).parent());
    if (beyond.equals(base)) {
      known.accept(new UserFunction(header.className(), role, FlowGraph.STRAIGHT, "", "", ""));
    } else if (classes.line(header).size() == line.size()
        && !beyond.startsWith("java")
        && !beyond.startsWith(NEW_API)
        && Stream.of(header.name(), beyond).anyMatch(one -> namedFor(role, one))) {
      known.accept(
          UserFunction.unread(
              header.className(),
              role,
              "its superclass " + beyond.replace('/', '.') + " is not in the jar"));
    }
  }

  /** Of a class whose ancestors are missing, only the names can hint that it is a function. */
  private static boolean namedFor(TaskType role, String name) {
    return name.matches(
        role == TaskType.MAP
            ? ".*(Mapper|\\$Map)(Base)?"
            : ".*(Reducer|Combiner|\\$Reduce)(Base)?");
  }

  UserFunction function(FlowGraph graph) {
    Type[] erased = Type.getArgumentTypes(descriptor);
    Type[] types =
        line.stream()
            .flatMap(header -> header.methods().stream())
            .filter(one -> one.name().equals(method) && !one.bridge())
            .map(one -> Type.getArgumentTypes(one.descriptor()))
            .filter(
                one ->
                    one.length == erased.length
                        && one[one.length - 1].equals(erased[one.length - 1]))
            .findFirst()
            .orElse(erased);
    boolean typed = types.length > 2;
    return new UserFunction(
        className(),
        role,
        graph,
        typed ? named(types[0]) : "",
        typed && role == TaskType.MAP ? named(types[1]) : "",
        "");
  }

  String className() {
    return line.get(0).className();
  }

  private static String named(Type type) {
    return type.getDescriptor().equals(OBJECT) ? "" : type.getClassName();
  }
}
