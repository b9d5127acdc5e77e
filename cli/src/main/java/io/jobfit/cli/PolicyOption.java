package io.jobfit.cli;

import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --policy} option. */
final class PolicyOption {
  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "What may be changed, and to what end. Default: conf/policy.yaml.")
  @Nullable Path file;

  Policy read() {
    return Optional.ofNullable(file)
        .or(() -> Home.conf("policy.yaml"))
        .map(PolicyFile::read)
        .orElse(Policy.DEFAULT);
  }
}
