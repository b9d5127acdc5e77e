package io.jobfit.store;

import io.jobfit.core.BadInputException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** Where a store is, as {@code --store} gives it. Loads neither Spark nor HBase. */
public sealed interface StoreLocation {

  /** A local folder, served by an HBase that jobfit starts and stops. */
  record Folder(Path path) implements StoreLocation {
    /** Where tables are published unless the user names another place. */
    public Path published() {
      return path.resolve("published");
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /** The user's HBase, by its ZooKeeper quorum and the node that HBase has there. */
  record External(String hosts, int port, String znode) implements StoreLocation {
    @Override
    public String toString() {
      return "hbase://" + hosts + ":" + port + znode;
    }
  }

  /** Whether it is a folder that is no store yet. Refuses one of a newer release. */
  default boolean isNew() throws IOException {
    return this instanceof Folder folder && !StoreFormat.isStore(folder.path());
  }

  /** Refuses a folder that neither is a store that this release knows, nor can become one. */
  default void requireUsable() throws IOException {
    if (this instanceof Folder folder) {
      LockedFolder.refuseForeign(folder.path());
    }
  }

  /** For a command that would find nothing in a new store. */
  default void requireExisting() throws IOException {
    if (isNew()) {
      throw new BadInputException(
          "%s is no jobfit store. Check the path, or run jobfit ingest first.".formatted(this));
    }
  }

  /** Reads {@code DIR} or {@code hbase://HOST[,HOST...]:PORT[/ZNODE]}. */
  static StoreLocation parse(String text) {
    if (text.isBlank() || (text.contains("://") && !text.startsWith("hbase://"))) {
      throw new BadInputException(
          "\"%s\" cannot be a store. Give a local folder or hbase://HOST:PORT.".formatted(text));
    }
    if (!text.startsWith("hbase://")) {
      return new Folder(Path.of(text).toAbsolutePath().normalize());
    }
    String problem =
        "\"%s\" is not hbase://HOST:PORT, with ZooKeeper's host and port.".formatted(text);
    try {
      URI uri = new URI(text);
      String authority = String.valueOf(uri.getAuthority());
      int colon = authority.lastIndexOf(':');
      int port = Integer.parseInt(authority.substring(colon + 1));
      if (colon < 1 || port < 1 || port > 65535) {
        throw new BadInputException(problem);
      }
      return new External(authority.substring(0, colon), port, uri.getPath().replaceAll("/+$", ""));
    } catch (URISyntaxException | NumberFormatException e) {
      throw new BadInputException(problem, e);
    }
  }
}
