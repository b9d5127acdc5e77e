package io.jobfit.cli.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One jar of a connector, as {@code jars.txt} pins it.
 *
 * @param coordinates Maven's, as {@code group:artifact:version[:jar:classifier]}
 */
record ConnectorJar(String connector, String coordinates, String sha256) {
  private static final int TIMEOUT_MS = 60_000;

  static List<ConnectorJar> all() throws IOException {
    return Resources.readLines(Resources.getResource(ConnectorJar.class, "jars.txt"), UTF_8)
        .stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" +", -1))
        .map(cells -> new ConnectorJar(cells[0], cells[1], cells[2]))
        .toList();
  }

  /** Where it lies in a Maven repository. */
  String path() {
    String[] parts = coordinates.split(":", -1);
    return "%1$s/%2$s/%3$s/%2$s-%3$s%4$s.jar"
        .formatted(
            parts[0].replace('.', '/'), parts[1], parts[2], parts.length > 4 ? "-" + parts[4] : "");
  }

  String name() {
    return path().substring(path().lastIndexOf('/') + 1);
  }

  /** Copies it from a repository's URL or folder, and refuses any other content. */
  void fetch(String repository, Path target) {
    String source = repository.replaceFirst("/*$", "/") + path();

    try (InputStream in = open(source)) {
      MessageDigest digest = DigestUtils.getSha256Digest();
      Files.copy(new DigestInputStream(in, digest), target, StandardCopyOption.REPLACE_EXISTING);
      if (!HexFormat.of().formatHex(digest.digest()).equals(sha256)) {
        throw new BadInputException(
            "%s has the wrong checksum, so nothing was installed. Try again, or give another --repository."
                .formatted(source));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "%s: %s. Give --repository a mirror of Maven Central that this machine can reach."
              .formatted(source, FileErrors.describe(e)),
          e);
    }
  }

  private static InputStream open(String source) throws IOException {
    if (!Locations.hasScheme(source)) {
      return Files.newInputStream(Path.of(source));
    }
    URLConnection connection = URI.create(source).toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MS);
    connection.setReadTimeout(TIMEOUT_MS);
    return connection.getInputStream();
  }
}
