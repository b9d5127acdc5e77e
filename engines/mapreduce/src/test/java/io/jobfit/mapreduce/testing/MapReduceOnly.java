package io.jobfit.mapreduce.testing;

import io.jobfit.core.engine.Engines;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.sizing.MapReduceSimulator;
import java.util.List;

/** The wiring for tests of the shared steps. */
public final class MapReduceOnly {
  public static final Engines ENGINES =
      new Engines(List.of(MapReduceEngine.INSTANCE), new MapReduceSimulator());

  private MapReduceOnly() {}
}
