package io.jobfit.cli.options;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterFile;
import io.jobfit.core.text.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;

/** What {@code --cluster} was given: a cluster file, or the name of a stored cluster. */
public record ClusterArgument(String given) {
  /** Empty if it is a file, or was meant as one. */
  public Optional<String> storedName() {
    return ClusterFile.name(given)
        .filter(name -> !name.matches("(?i).*\\.(ya?ml|json)") && !Files.isRegularFile(file()));
  }

  public Path file() {
    return Path.of(given);
  }

  public static BadInputException unknown(String name, Collection<String> stored) {
    return new BadInputException(
        "No file or stored cluster is called \"%s\". %s"
            .formatted(
                name,
                stored.isEmpty() ? "Give --cluster a cluster file." : Spelling.hint(name, stored)));
  }
}
