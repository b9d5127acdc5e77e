package io.jobfit.extract.code;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The classes of a jar and of the jars in its {@code lib/}, with those of Hadoop's they extend. */
final class Hierarchy {
  private static final int MOST_CLASS_BYTES = 16 << 20;
  private static final int MOST_PROBLEMS = 20;

  private final Path jar;
  private final Map<String, MethodHeader> headers = new TreeMap<>();
  private final Map<String, String> places = new HashMap<>();
  private final Map<String, Optional<MethodHeader>> hadoop = new HashMap<>();
  private final List<String> problems = new ArrayList<>();

  private interface Visitor {
    void visit(String place, InputStream content) throws IOException;
  }

  Hierarchy(Path jar) throws IOException {
    this.jar = jar;
    walk(place -> true, this::note);
  }

  Collection<MethodHeader> all() {
    return headers.values();
  }

  List<String> problems() {
    return List.copyOf(problems);
  }

  /** The class and its ancestors, as far as they can be found, without Java's own. */
  List<MethodHeader> line(MethodHeader header) {
    List<MethodHeader> line = new ArrayList<>();
    for (Optional<MethodHeader> next = Optional.of(header);
        next.isPresent() && !line.contains(next.get());
        next = next.map(MethodHeader::parent).flatMap(this::find)) {
      line.add(next.get());
    }
    return line;
  }

  /** Writes a jar of just these classes. */
  void copy(Set<String> names, Path target) throws IOException {
    Map<String, String> wanted = new HashMap<>();
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(target))) {
      for (String name : names) {
        if (places.containsKey(name)) {
          wanted.put(places.get(name), name);
        } else {
          out.putNextEntry(new ZipEntry(name + ".class"));
          out.write(ofHadoop(name).orElseThrow());
        }
      }
      walk(
          place -> wanted.keySet().stream().anyMatch(one -> one.startsWith(place)),
          (place, content) -> {
            String name = wanted.remove(place);
            if (name != null) {
              out.putNextEntry(new ZipEntry(name + ".class"));
              out.write(content.readNBytes(MOST_CLASS_BYTES));
            }
          });
    }
  }

  private Optional<MethodHeader> find(String name) {
    return headers.containsKey(name)
        ? Optional.of(headers.get(name))
        : hadoop.computeIfAbsent(name, missing -> ofHadoop(missing).map(MethodHeader::read));
  }

  /** The bytes of a class of the Hadoop that jobfit itself runs with. */
  private static Optional<byte[]> ofHadoop(String name) {
    if (!name.startsWith("org/apache/hadoop/")) {
      return Optional.empty();
    }
    try (InputStream in = Hierarchy.class.getResourceAsStream("/" + name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void note(String place, InputStream content) throws IOException {
    try {
      MethodHeader header = MethodHeader.read(content.readNBytes(MOST_CLASS_BYTES));
      if (headers.putIfAbsent(header.name(), header) == null) {
        places.put(header.name(), place);
      }
    } catch (RuntimeException e) {
      problem(
          place,
          "not a class that can be read" + (e.getMessage() == null ? "" : ": " + e.getMessage()));
    }
  }

  /** In the order of a task's class path: the jar's own classes, and then its libraries'. */
  private void walk(Predicate<String> wanted, Visitor visitor) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      List<? extends ZipEntry> entries =
          zip.stream()
              .filter(entry -> isClass(entry) || entry.getName().matches("lib/.*\\.jar"))
              .filter(entry -> wanted.test(entry.getName()))
              .sorted(Comparator.comparing((ZipEntry entry) -> !isClass(entry)))
              .toList();
      for (ZipEntry entry : entries) {
        try (InputStream content = zip.getInputStream(entry)) {
          if (isClass(entry)) {
            visitor.visit(entry.getName(), content);
          } else {
            walkLibrary(entry.getName(), new ZipInputStream(content), visitor);
          }
        } catch (ZipException | EOFException e) {
          problem(entry.getName(), "damaged: " + e.getMessage());
        }
      }
    }
  }

  private void walkLibrary(String name, ZipInputStream library, Visitor visitor)
      throws IOException {
    ZipEntry entry = library.getNextEntry();
    if (entry == null) {
      problem(name, "not a jar");
    }
    for (; entry != null; entry = library.getNextEntry()) {
      if (isClass(entry)) {
        visitor.visit(name + "!" + entry.getName(), library);
      }
    }
  }

  private static boolean isClass(ZipEntry entry) {
    return entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/");
  }

  private void problem(String place, String reason) {
    String line = place + ": " + reason;
    if (problems.size() < MOST_PROBLEMS && !problems.contains(line)) {
      problems.add(line);
    }
  }
}
