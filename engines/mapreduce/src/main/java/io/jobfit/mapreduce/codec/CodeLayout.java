package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.IOException;

/** The fields of what was found in a jar, in their stored order. */
final class CodeLayout {
  private CodeLayout() {}

  static void writeJar(Encoder out, JarCode jar) throws IOException {
    out.text(jar.hash()).text(jar.path()).number(jar.modifiedMs());
    out.list(jar.functions(), CodeLayout::writeFunction).list(jar.problems(), Encoder::text);
  }

  static JarCode readJar(Decoder in) throws IOException {
    return new JarCode(
        in.text(),
        in.text(),
        in.number(),
        in.list(CodeLayout::readFunction),
        in.list(Decoder::text));
  }

  static void writeFunction(Encoder out, UserFunction function) throws IOException {
    out.text(function.className()).name(function.role());
    out.optional(function.graph(), CodeLayout::writeGraph);
    out.text(function.keyType()).text(function.valueType()).text(function.problem());
  }

  static UserFunction readFunction(Decoder in) throws IOException {
    return new UserFunction(
        in.text(),
        in.name(TaskType.class),
        in.optional(CodeLayout::readGraph),
        in.text(),
        in.text(),
        in.text());
  }

  static void writeGraph(Encoder out, FlowGraph graph) throws IOException {
    out.text(graph.text());
  }

  static FlowGraph readGraph(Decoder in) throws IOException {
    return FlowGraph.parse(in.text());
  }
}
