package io.jobfit.cli.options;

import io.jobfit.cli.InstallDir;
import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.output.Text;
import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --policy} option. */
public final class PolicyOption {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "What may be changed, and to what end. Default: conf/policy.yaml.")
  @Nullable Path file;

  public Policy read() {
    return Optional.ofNullable(file)
        .or(() -> InstallDir.conf("policy.yaml"))
        .map(path -> PolicyFile.read(path, InstalledEngines.ALL.settings()))
        .orElse(Policy.DEFAULT);
  }

  /**
   * With the jobs that it names looked up among those in sight. An entry that names none is
   * reported.
   */
  public Policy read(RunSources sources) {
    NameResolver names = new NameResolver(sources.jobs()::meanings);
    Policy policy = read().resolved(names);
    names
        .problems()
        .forEach(problem -> command.commandLine().getErr().println(Text.plain(problem)));
    return policy;
  }
}
