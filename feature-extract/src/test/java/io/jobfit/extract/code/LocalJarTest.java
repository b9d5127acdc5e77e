package io.jobfit.extract.code;

import static io.jobfit.extract.code.Compiled.mapper;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalJarTest {
  private static final String ONE_LOOP = "loop>0,1 exit";
  private static final String EMIT = "out.write(line, line);";

  @TempDir Path temp;

  private static JarCode analyse(byte[] jar) throws IOException {
    try (LocalJar copy = new LocalJar(new ByteArrayInputStream(jar))) {
      return copy.analyse("test.jar", 0);
    }
  }

  private Map<String, String> graphs(String compiler, String source) throws IOException {
    return graphs(analyse(Compiled.jar(Compiled.classes(temp, compiler, source))));
  }

  /**
   * By class and role. Nodes are ordered by their colours, so each graph is parsed and renumbered.
   */
  private static Map<String, String> graphs(JarCode jar) {
    Map<String, String> graphs = new TreeMap<>();
    for (UserFunction one : jar.functions()) {
      graphs.put(
          one.className() + (one.role() == TaskType.MAP ? "" : " reduce"),
          one.graph() == null ? one.problem() : one.graph().text());
    }
    return graphs;
  }

  private static String shape(String text) {
    return FlowGraph.of(FlowGraph.parse(text).nodes(), 0).text();
  }

  @Test
  void aForLoopMatchesItsWhileTwinAndAnotherLoopOrBranchDoesNot() throws IOException {
    String test = "if (key.get() > 0) { " + EMIT + " }";
    Map<String, String> graphs =
        graphs(
            "javac 17",
            mapper("Each", "for (String word : words) { " + EMIT + " }")
                + mapper("Counted", "for (int i = 0; i < words.length; i++) { " + EMIT + " }")
                + mapper(
                    "While",
                    "StringTokenizer t = new StringTokenizer(words[0]); while (t.hasMoreTokens()) {"
                        + " t.nextToken(); "
                        + EMIT
                        + " }")
                + mapper("ForIf", "for (int i = 0; i < words.length; i++) { " + test + " }")
                + mapper(
                    "WhileIf",
                    "Iterator<String> i = Arrays.asList(words).iterator(); while (i.hasNext()) {"
                        + " i.next(); if (key.get() <= 0) { continue; } "
                        + EMIT
                        + " }")
                + mapper(
                    "ForIfElse",
                    "for (String word : words) { " + test + " else { line.clear(); } }")
                + mapper(
                    "Nested", "for (String a : words) { for (String b : words) { " + EMIT + " } }")
                + mapper(
                    "Twice",
                    "for (String a : words) { "
                        + EMIT
                        + " } for (String b : words) { "
                        + EMIT
                        + " }")
                + mapper(
                    "Guarded",
                    "for (String a : words) { try { "
                        + EMIT
                        + " } catch (IOException e) { line.clear(); } }")
                + mapper("Straight", EMIT));

    assertThat(List.of(graphs.get("Each"), graphs.get("Counted"), graphs.get("While")))
        .containsOnly(shape(ONE_LOOP));
    assertThat(graphs.get("WhileIf"))
        .isEqualTo(graphs.get("ForIf"))
        .isEqualTo(shape("loop>1,3 branch>2,0 work>0 exit"));
    assertThat(graphs.get("Nested")).isEqualTo(shape("loop>1,2 loop>1,0 exit"));
    assertThat(graphs.get("Straight")).isEqualTo("exit");
    assertThat(Set.copyOf(graphs.values())).hasSize(graphs.size() - 3);
  }

  @Test
  void renamingAndRecompilingFromJava6To17ChangeNothing() throws IOException {
    String body =
        """
        if (words.length < 2 || words[0].isEmpty()) { return; }
        for (int i = 0; i < words.length; i++) {
          int j = i + 1;
          while (j < words.length && j < i + 3) { out.write(new Text(words[i] + ":" + words[j++]), line); }
          switch (words[i].length()) { case 1: line.clear(); break; case 5: continue; default: out.progress(); }
          try { key.set(Long.parseLong(words[i])); } catch (NumberFormatException e) { out.progress(); }
        }
        """;
    Set<String> graphs = new HashSet<>();
    for (String compiler :
        List.of("ecj 1.6", "javac 7", "javac 8", "javac 11", "ecj 17", "javac 17")) {
      String name = "Job" + compiler.replaceAll("\\W", "");
      graphs.add(graphs(compiler, mapper(name, body.replaceAll("\\bj\\b", "v" + name))).get(name));
    }

    assertThat(graphs).singleElement().asString().contains("loop", "branch", "switch", "try");
  }

  @Test
  void bothApisAndInheritedNestedAndLambdaCodeAreFollowed() throws IOException {
    String loop = "for (int i = 0; i < 3; i++) { System.out.println(i); }";
    String source =
        mapper("Base", loop)
            + "class Heir extends Base { static class Inner extends Base {} }"
            + mapper("Lambda", "Runnable work = () -> { " + loop + " }; work.run();")
            + """
            abstract class Template<T> extends Mapper<T, Text, Text, Text> {
              protected void map(T key, Text line, Context out) { each(); }
              abstract void each();
            }
            class Filled extends Template<Text> { void each() { help(); } private void help() { %1$s } }
            class Runner extends Mapper<Text, Text, Text, Text> { public void run(Context out) { %1$s } }
            class Plain extends Reducer<Text, Text, Text, Text> {}
            class Sum extends org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer<Text> {}
            class Old extends MapReduceBase implements org.apache.hadoop.mapred.Mapper<Text, BytesWritable, Text, Text>,
                org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
              public void map(Text key, BytesWritable value, OutputCollector<Text, Text> out, Reporter r) { %1$s }
              public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter r) {}
            }
            class Bystander { void map(String a, String b) { %1$s } }
            """
                .formatted(loop);
    JarCode jar = analyse(Compiled.jar(Compiled.classes(temp, "javac 11", source)));
    Map<String, String> expected = new TreeMap<>();
    Stream.of("Base", "Heir", "Heir$Inner", "Lambda", "Filled", "Runner", "Sum reduce", "Old")
        .forEach(name -> expected.put(name, shape(ONE_LOOP)));
    Stream.of("Template", "Plain reduce", "Old reduce").forEach(name -> expected.put(name, "exit"));

    assertThat(graphs(jar)).isEqualTo(expected);
    assertThat(jar.functions())
        .filteredOn(one -> one.className().equals("Old") && one.role() == TaskType.MAP)
        .extracting(one -> one.keyType() + " " + one.valueType())
        .containsExactly("org.apache.hadoop.io.Text org.apache.hadoop.io.BytesWritable");
  }

  @Test
  void aLibraryIsSearchedAndDamageCostsOnlyItsOwnClasses() throws IOException {
    String loop = "for (String word : words) { " + EMIT + " }";
    Map<String, byte[]> classes =
        Compiled.classes(
            temp,
            "javac 17",
            mapper("InLibrary", loop)
                + mapper("Cut", loop)
                + mapper("GoneMapper", loop)
                + mapper("Caller", "Gone.call(); " + loop)
                + "class Gone { static void call() {} } class ReduceRule extends Gone {} class"
                + " Orphan extends GoneMapper {} class Heir extends InLibrary {}");
    classes.put(
        "lib/a.jar", Compiled.jar(Map.of("InLibrary.class", classes.remove("InLibrary.class"))));
    classes.put("lib/b.jar", new byte[] {1, 2, 3});
    classes.put("Cut.class", Arrays.copyOf(classes.get("Cut.class"), 100));
    classes.keySet().removeIf(name -> name.startsWith("Gone"));
    JarCode jar = analyse(Compiled.jar(classes));

    assertThat(graphs(jar))
        .isEqualTo(
            Map.of(
                "InLibrary", shape(ONE_LOOP),
                "Heir", shape(ONE_LOOP),
                "Caller", shape(ONE_LOOP),
                "Orphan", "its superclass GoneMapper is not in the jar"));
    assertThat(jar.problems())
        .map(line -> line.substring(0, line.indexOf(':')))
        .containsExactly("Cut.class", "lib/b.jar");
  }

  @Test
  void noClassIsInitialized() throws IOException {
    String source =
        mapper("Noisy", EMIT)
            .replaceFirst("\\{", "{ static { System.setProperty(\"jobfit.loaded\", \"yes\"); }");

    assertThat(graphs("javac 17", source)).containsOnlyKeys("Noisy");
    assertThat(System.getProperty("jobfit.loaded")).isNull();
  }

  @Test
  void aFileThatIsNoJarGetsAReason() throws IOException {
    byte[] whole = Compiled.jar(Compiled.classes(temp, "javac 17", mapper("A", EMIT)));

    for (byte[] bytes :
        List.of(new byte[0], "text".getBytes(UTF_8), Arrays.copyOf(whole, whole.length / 2))) {
      assertThat(analyse(bytes).problems())
          .singleElement()
          .asString()
          .startsWith("not a whole jar");
    }
  }
}
