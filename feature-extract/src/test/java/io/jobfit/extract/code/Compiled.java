package io.jobfit.extract.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Compiles classes for the tests, with the JDK's compiler or with Eclipse's. */
public final class Compiled {
  private static final String IMPORTS =
      """
      import java.io.IOException;
      import java.util.*;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.mapred.MapReduceBase;
      import org.apache.hadoop.mapred.OutputCollector;
      import org.apache.hadoop.mapred.Reporter;
      import org.apache.hadoop.mapreduce.Mapper;
      import org.apache.hadoop.mapreduce.Reducer;
      """;

  private Compiled() {}

  /** A mapper of lines, whose {@code map} has this body and sees {@code words}. */
  public static String mapper(String name, String body) {
    return """
    class %s extends Mapper<LongWritable, Text, Text, Text> {
      protected void map(LongWritable key, Text line, Context out) throws IOException, InterruptedException {
        String[] words = line.toString().split(" ");
        %s
      }
    }
    """
        .formatted(name, body);
  }

  /** The class files by their names in a jar. The compiler is such as "javac 17" or "ecj 1.6". */
  public static Map<String, byte[]> classes(Path temp, String compiler, String source)
      throws IOException {
    Path folder = Files.createTempDirectory(temp, "classes");
    Path file = Files.writeString(folder.resolve("Source.java"), IMPORTS + source);
    String level = compiler.substring(compiler.indexOf(' ') + 1);
    String[] options = {
      "-source",
      level,
      "-target",
      level,
      "-nowarn",
      "-proc:none",
      "-cp",
      hadoop(),
      "-d",
      folder.toString(),
      file.toString()
    };
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintWriter messages = new PrintWriter(log, true, UTF_8);
    boolean compiled =
        compiler.startsWith("ecj")
            ? BatchCompiler.compile(options, messages, messages, null)
            : ToolProvider.getSystemJavaCompiler().run(null, log, log, options) == 0;
    assertThat(compiled).as(log.toString(UTF_8)).isTrue();
    Map<String, byte[]> classes = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path one : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        classes.put(one.getFileName().toString(), Files.readAllBytes(one));
      }
    }
    return classes;
  }

  public static byte[] jar(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static String hadoop() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(path -> path.matches(".*hadoop-(common|mapreduce-client-core|annotations)-.*"))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
