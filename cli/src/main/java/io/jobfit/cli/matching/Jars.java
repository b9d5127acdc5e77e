package io.jobfit.cli.matching;

import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.SourceFile;
import io.jobfit.extract.code.LocalJar;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.mapreduce.code.JarCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Analyses jars in this JVM, for questions. */
public final class Jars {
  private Jars() {}

  /**
   * A file that is named counts whatever it is called. Under a folder, those that end in .jar do.
   */
  public static List<JarCode> analyse(List<String> paths) throws IOException {
    Map<String, SourceFile> files = new TreeMap<>();
    for (String path : paths) {
      String root = InputFiles.SITE.root(path);
      InputFiles.SITE
          .walk(root)
          .filter(file -> file.path().equals(root) || file.name().endsWith(".jar"))
          .forEach(file -> files.put(file.path(), file));
    }
    if (files.isEmpty() && !paths.isEmpty()) {
      throw new BadInputException("No jar was found in " + String.join(", ", paths) + ".");
    }
    List<JarCode> jars = new ArrayList<>();
    for (SourceFile file : files.values()) {
      try (InputStream content = InputFiles.SITE.open(file.path());
          LocalJar jar = new LocalJar(content)) {
        jars.add(jar.analyse(file.path(), file.modifiedMs()));
      } catch (IOException e) {
        jars.add(new JarCode("", file.path(), 0, List.of(), List.of(FileErrors.describe(e))));
      }
    }
    return jars;
  }

  static void printProblems(List<JarCode> jars, PrintWriter err) {
    jars.forEach(
        jar ->
            jar.allProblems().forEach(line -> err.println(Text.plain(jar.path() + ": " + line))));
  }
}
