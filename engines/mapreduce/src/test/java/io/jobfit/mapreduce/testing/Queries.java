package io.jobfit.mapreduce.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.QueryFile;
import io.jobfit.core.sizing.QueryFileResolver;
import io.jobfit.core.text.YamlValue;
import io.jobfit.mapreduce.MapReduceEngine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Sizing queries that are written in a test, and have no files beside them. */
public final class Queries {
  private Queries() {}

  public static Query parse(String name, String yaml) {
    return parse(name, yaml, null);
  }

  /** Every input path of the query has this layout. */
  public static Query parse(String name, String yaml, InputLayout input) {
    return QueryFile.read(
        name,
        YamlValue.read(name + ".yaml", new ByteArrayInputStream(yaml.getBytes(UTF_8))),
        NodeCatalogue.builtIn(),
        MapReduceEngine.INSTANCE.settings(),
        new QueryFileResolver() {
          @Override
          public String resolve(String path) {
            return path;
          }

          @Override
          public InputStream open(String resolved) throws IOException {
            throw new IOException("no such file");
          }

          @Override
          public InputLayout input(String resolved) {
            return input;
          }
        });
  }
}
