package io.jobfit.workloads.jobs;

import org.apache.hadoop.fs.Path;

/** Where a workload reads and writes. Each input and each stage's output has a subfolder. */
public final class Folders {
  private final Path input;
  private final Path output;

  public Folders(Path input, Path output) {
    this.input = input;
    this.output = output;
  }

  Path input(String name) {
    return new Path(input, name);
  }

  Path output(String stage) {
    return new Path(output, stage);
  }
}
