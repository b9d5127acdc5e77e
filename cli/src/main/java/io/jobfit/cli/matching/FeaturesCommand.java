package io.jobfit.cli.matching;

import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "features",
    description = {
      "List the map and reduce functions in jars, with their control flow graphs.",
      "Functions whose graphs match have the same cfg. No class is loaded or run."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit features my-jobs.jar")
public final class FeaturesCommand implements Callable<Integer> {
  @Mixin Output output;

  @Parameters(arity = "1..*", paramLabel = "JAR", description = "Jars, or folders of them.")
  List<String> paths = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    List<JarCode> jars = Jars.analyse(paths);
    if (jars.stream().allMatch(jar -> jar.functions().isEmpty() && !jar.problems().isEmpty())) {
      throw new BadInputException(jars.get(0).path() + ": " + jars.get(0).problems().get(0));
    }
    Rows rows = new Rows("class", "role", "cfg", "loops", "branches");
    List<Json> functions = new ArrayList<>();
    List<Json> problems = new ArrayList<>();
    for (JarCode jar : jars) {
      jar.allProblems()
          .forEach(line -> problems.add(new Json().with("path", jar.path()).with("reason", line)));
      for (UserFunction function : jar.functions()) {
        FlowGraph graph = function.graph();
        if (graph != null) {
          functions.add(
              rows.addAsJson(
                      function.className(),
                      Text.lower(function.role()),
                      graph.hash(),
                      graph.count(FlowGraph.NodeKind.LOOP),
                      graph.count(FlowGraph.NodeKind.BRANCH)
                          + graph.count(FlowGraph.NodeKind.SWITCH))
                  .with("graph", graph.text())
                  .with("jar", jar.path()));
        }
      }
    }
    Jars.printProblems(jars, output.err());
    output.print(new Json().with("functions", functions).with("problems", problems), rows);
    return ExitCode.OK;
  }
}
