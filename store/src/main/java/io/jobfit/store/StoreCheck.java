package io.jobfit.store;

import io.jobfit.core.BadInputException;
import io.jobfit.core.engine.Engines;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.fs.WriteCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Table;

/** Finds out whether a night could open a store. It starts no server, and changes nothing. */
public final class StoreCheck {
  private StoreCheck() {}

  /** A sentence on what is there. Throws what opening it would. */
  public static String describe(StoreLocation location, Engines engines) throws IOException {
    return location instanceof StoreLocation.Folder folder
        ? embedded(folder.path())
        : external((StoreLocation.External) location, engines);
  }

  /** The names of its clusters. Empty if only starting an embedded store would tell. */
  public static Optional<Set<String>> clusters(StoreLocation location, Engines engines)
      throws IOException {
    if (location instanceof StoreLocation.Folder folder) {
      Path names = folder.path().resolve(Store.CLUSTER_NAMES);
      return Files.exists(names)
          ? Optional.of(new TreeSet<>(Files.readAllLines(names)))
          : location.isNew() ? Optional.of(Set.of()) : Optional.empty();
    }
    return Optional.of(
        asking(
            (StoreLocation.External) location,
            (connection, hasStore) ->
                hasStore ? new Meta(connection, engines).clusters().keySet() : Set.of()));
  }

  private static String embedded(Path folder) throws IOException {
    LockedFolder.check(folder);
    var path = HadoopPaths.parse(folder.toString());
    WriteCheck.require(HadoopPaths.fileSystem(path, HadoopPaths.siteSettings()), path);
    Path disk =
        Stream.iterate(folder, Path::getParent).filter(Files::exists).findFirst().orElseThrow();
    if (StoreFaults.isFull(disk)) {
      throw new BadInputException(
          "The disk of %s is full. Make room, or give --store another folder.".formatted(folder));
    }
    return "%s %s, on a disk with %d GB free."
        .formatted(
            folder,
            StoreFormat.isStore(folder) ? "is a store" : "can be made a store",
            disk.toFile().getUsableSpace() >> 30);
  }

  private static String external(StoreLocation.External location, Engines engines) {
    return asking(
        location,
        (connection, hasStore) -> {
          if (!hasStore) {
            return "HBase answers at %s, and has no store yet. The first night needs the right to create tables in the namespace %s, and to write to them."
                .formatted(location, Schema.NAMESPACE);
          }
          new Meta(connection, engines)
              .format()
              .ifPresent(version -> StoreFormat.check(version, location.toString()));
          try (Table meta = connection.getTable(Schema.META.table())) {
            // No such row exists, but deleting it takes the right to write.
            meta.delete(new Delete(Keys.texts("doctor")));
          }
          return "HBase answers at %s, and has a store that may be written to.".formatted(location);
        });
  }

  private interface Question<T> {
    T ask(Connection connection, boolean hasStore) throws IOException;
  }

  private static <T> T asking(StoreLocation.External location, Question<T> question) {
    try (Connection connection = Store.connect(location);
        Admin admin = connection.getAdmin()) {
      return question.ask(connection, admin.tableExists(Schema.META.table()));
    } catch (IOException e) {
      throw new BadInputException(
          StoreFaults.explain(location, e).orElse(location + ": " + e.getMessage()), e);
    }
  }
}
