package io.jobfit.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.BatchPlan;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.Problems;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.QueryFile;
import io.jobfit.core.sizing.QueryFileResolver;
import io.jobfit.core.text.YamlValue;
import io.jobfit.core.timings.Timings;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.ingest.files.InputListing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads sizing queries, and the files that they name, from wherever Hadoop can. */
public final class QueryFiles implements QueryFileResolver {
  private final String folder;

  private QueryFiles(String folder) {
    this.folder = folder;
  }

  /** Reads what a file holds. */
  public interface Reader<T> {
    T read(String path, InputStream in) throws IOException;
  }

  public static <T> T read(String path, Reader<T> reader) {
    try (InputStream in = new QueryFiles("").open(path)) {
      return reader.read(path, in);
    } catch (IOException e) {
      throw new BadInputException(path + ": " + e.getMessage() + ".", e);
    }
  }

  public static Query query(String path, NodeCatalogue catalogue) {
    return query(path, path.substring(path.lastIndexOf('/') + 1), catalogue);
  }

  private static Query query(String path, String file, NodeCatalogue catalogue) {
    return QueryFile.read(
        file.replaceFirst("(?i)\\.ya?ml$", ""),
        read(path, YamlValue::read),
        catalogue,
        InstalledEngines.ALL.settings(),
        new QueryFiles(path.substring(0, path.lastIndexOf('/') + 1)));
  }

  /** Relative paths in it start from the working folder. */
  public static Query ofText(String yaml, NodeCatalogue catalogue) {
    return QueryFile.read(
        "query",
        YamlValue.read("query", new ByteArrayInputStream(yaml.getBytes(UTF_8))),
        catalogue,
        InstalledEngines.ALL.settings(),
        new QueryFiles(""));
  }

  /** Every YAML file under a path, named by its path from there. */
  public static BatchPlan.Queries under(String path, NodeCatalogue catalogue, Timings timings)
      throws IOException {
    String root = InputFiles.SITE.root(path);
    List<String> files =
        InputFiles.SITE
            .walk(root)
            .filter(file -> file.name().matches("(?i)[^.].*\\.ya?ml"))
            .map(SourceFile::path)
            .sorted()
            .toList();
    if (files.isEmpty()) {
      throw new BadInputException(path + " contains no query. A query's file ends in .yaml.");
    }
    Map<String, Query> queries = new LinkedHashMap<>();
    Problems problems = Problems.NONE;
    for (String file : files) {
      try {
        Query query =
            file.equals(root)
                ? query(file, catalogue)
                : query(file, file.substring(root.length() + 1), catalogue);
        if (queries.putIfAbsent(query.name(), query) != null) {
          throw new BadInputException(
              file + ": another query is called " + query.name() + ". Rename one.");
        }
      } catch (BadInputException e) {
        problems = problems.plus(Problems.of(String.valueOf(e.getMessage())));
      }
    }
    return new BatchPlan.Queries(List.copyOf(queries.values()), problems, catalogue, timings);
  }

  @Override
  public String resolve(String path) {
    return path.startsWith("/") || Locations.hasScheme(path) ? path : folder + path;
  }

  @Override
  public InputStream open(String resolved) throws IOException {
    try {
      return InputFiles.SITE.open(InputFiles.SITE.canonical(resolved));
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(FileErrors.describe(e), e);
    }
  }

  @Override
  public InputLayout input(String resolved) throws IOException {
    try {
      return InputListing.of(resolved);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(FileErrors.describe(e), e);
    }
  }
}
