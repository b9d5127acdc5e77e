package io.jobfit.cli.connector;

import io.jobfit.cli.InstallDir;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "connector",
    description = "Download the jars that Hadoop needs for S3, Azure or Google Cloud Storage.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit connector s3")
public final class ConnectorCommand implements Callable<Integer> {
  private static final String DRAFT = ".part";

  @Parameters(paramLabel = "s3|azure|gcs", description = "The store. That for S3 has 645 MB.")
  String connector = "";

  @Option(
      names = "--repository",
      paramLabel = "URL|DIR",
      description = "A Maven repository to take them from. Default: Maven Central.")
  String repository = "https://repo.maven.apache.org/maven2";

  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    List<ConnectorJar> jars =
        ConnectorJar.all().stream()
            .filter(jar -> jar.connector().equalsIgnoreCase(connector))
            .toList();
    if (jars.isEmpty()) {
      throw new ParameterException(
          output.command.commandLine(), "\"%s\" is none of s3, azure, gcs".formatted(connector));
    }
    Path folder = InstallDir.connectors();
    try {
      Access.EVERYONE.makeFolders(folder);
    } catch (FileSystemException e) {
      throw unwritable(folder, e);
    }
    if (!Files.isWritable(folder)) {
      throw unwritable(folder, new AccessDeniedException(folder.toString()));
    }
    install(
        jars.stream().filter(jar -> !Files.exists(folder.resolve(jar.name()))).toList(), folder);
    Rows rows = new Rows("jar");
    List<Path> files = jars.stream().map(jar -> folder.resolve(jar.name())).toList();
    files.forEach(rows::add);
    output.print(
        new Json().with("jars", files),
        rows,
        out -> out.println("The connector for %s is in %s.".formatted(connector, folder)));
    return ExitCode.OK;
  }

  /** The launcher sees none of the jars until all are whole. */
  private void install(List<ConnectorJar> jars, Path folder) throws IOException {
    try {
      for (ConnectorJar jar : jars) {
        output.err().println("Fetching " + jar.name());
        jar.fetch(repository, folder.resolve(jar.name() + DRAFT));
      }
      for (ConnectorJar jar : jars) {
        Path draft = folder.resolve(jar.name() + DRAFT);
        Access.EVERYONE.grant(draft);
        Files.move(draft, folder.resolve(jar.name()), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      for (ConnectorJar jar : jars) {
        Files.deleteIfExists(folder.resolve(jar.name() + DRAFT));
      }
    }
  }

  private static BadInputException unwritable(Path folder, IOException cause) {
    return new BadInputException(
        "Cannot write to %s. Run this as the owner of jobfit's folder, or set JOBFIT_CONNECTORS to a folder of your own."
            .formatted(folder),
        cause);
  }
}
