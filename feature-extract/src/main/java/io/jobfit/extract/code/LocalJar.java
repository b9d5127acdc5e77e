package io.jobfit.extract.code;

import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.ZipException;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.TeeInputStream;

/** A private copy of a jar, wherever it lay. */
public final class LocalJar implements Closeable {
  private static final int HASH_DIGITS = 32;

  private final Path file;
  private final String hash;

  /** Reads the stream to its end. */
  public LocalJar(InputStream content) throws IOException {
    this.file = Files.createTempFile("jobfit-", ".jar");
    try (OutputStream out = Files.newOutputStream(file)) {
      this.hash = hashOf(new TeeInputStream(content, out));
    } catch (IOException | RuntimeException e) {
      Files.delete(file);
      throw e;
    }
  }

  /** The hash that a jar with this content has. */
  public static String hashOf(InputStream content) throws IOException {
    return DigestUtils.sha256Hex(content).substring(0, HASH_DIGITS);
  }

  /**
   * What the jar holds. Damage is reported in the answer.
   *
   * @param path the name to give it
   * @throws IOException only if this machine fails
   */
  public JarCode analyse(String path, long modifiedMs) throws IOException {
    Hierarchy classes;
    try {
      classes = new Hierarchy(file);
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      return new JarCode(
          hash, path, modifiedMs, List.of(), List.of("not a whole jar: " + e.getMessage()));
    }
    List<UserFunction> functions = new ArrayList<>();
    List<EntryPoint> entries = new ArrayList<>();
    for (MethodHeader header : classes.all()) {
      for (TaskType role : TaskType.values()) {
        EntryPoint.find(header, role, classes, entries::add, functions::add);
      }
    }
    functions.addAll(SootGraphs.of(entries, classes));
    functions.sort(Comparator.comparing(UserFunction::className).thenComparing(UserFunction::role));
    return new JarCode(hash, path, modifiedMs, functions, classes.problems());
  }

  @Override
  public void close() throws IOException {
    Files.delete(file);
  }
}
