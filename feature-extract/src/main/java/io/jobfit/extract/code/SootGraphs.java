package io.jobfit.extract.code;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.UserFunction;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;
import soot.G;
import soot.Scene;
import soot.SootClass;
import soot.SootMethod;
import soot.options.Options;

/** Runs Soot on the few classes of a jar that its functions consist of. All others are phantoms. */
final class SootGraphs {
  private SootGraphs() {}

  /** Soot's state is global, so one analysis runs at a time. */
  static synchronized List<UserFunction> of(List<EntryPoint> entries, Hierarchy classes)
      throws IOException {
    if (entries.isEmpty()) {
      return List.of();
    }
    Path needed = Files.createTempFile("jobfit-", ".jar");
    try {
      classes.copy(
          entries.stream()
              .flatMap(entry -> entry.line().stream())
              .map(MethodHeader::name)
              .collect(Collectors.toSet()),
          needed);
      start(needed);
      List<UserFunction> functions = new ArrayList<>();
      for (EntryPoint entry : entries) {
        try {
          functions.add(entry.function(graph(entry)));
        } catch (RuntimeException | StackOverflowError e) {
          String reason = e.toString().lines().findFirst().orElse("");
          functions.add(
              UserFunction.unread(
                  entry.className(), entry.role(), "its bytecode cannot be analysed: " + reason));
          // A class that failed half way stays in Soot's queue, and would fail the next one too.
          start(needed);
        }
      }
      return functions;
    } finally {
      G.reset();
      Files.delete(needed);
    }
  }

  private static void start(Path jar) {
    G.reset();
    Options options = Options.v();
    options.set_soot_classpath(jar + File.pathSeparator + "VIRTUAL_FS_FOR_JDK");
    options.set_src_prec(Options.src_prec_only_class);
    options.set_output_format(Options.output_format_none);
    options.set_allow_phantom_refs(true);
    options.set_ignore_resolution_errors(true);
    options.set_no_bodies_for_excluded(true);
    // A lambda then stays a call site that names its body.
    options.setPhaseOption("jb", "model-lambdametafactory:false");
    Scene.v().loadBasicClasses();
  }

  private static FlowGraph graph(EntryPoint entry) {
    List<SootClass> line =
        entry.line().stream()
            .map(one -> Scene.v().forceResolve(one.className(), SootClass.BODIES))
            .toList();
    String parameters =
        Arrays.stream(Type.getArgumentTypes(entry.descriptor()))
            .map(Type::getClassName)
            .collect(Collectors.joining(","));
    SootMethod method =
        line.get(entry.line().indexOf(entry.owner()))
            .getMethod("void " + entry.method() + "(" + parameters + ")");
    return Outline.of(new Statements(line).of(method));
  }
}
