package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.DataFolder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A chain of jobs, and the generator of their input. */
public final class Workload {
  interface Generator {
    void generate(DataFolder folder) throws IOException;
  }

  private final String name;
  private final Generator generator;
  private final List<Stage> stages;

  Workload(String name, Generator generator, Stage... stages) {
    this.name = name;
    this.generator = generator;
    this.stages = Collections.unmodifiableList(Arrays.asList(stages));
  }

  public String name() {
    return name;
  }

  public void generate(DataFolder folder) throws IOException {
    generator.generate(folder);
  }

  /** The jobs, in the order in which they must run. */
  public List<Stage> stages() {
    return stages;
  }

  public Stage stage(String wanted) {
    List<String> names = stages.stream().map(Stage::name).collect(Collectors.toList());
    if (!names.contains(wanted)) {
      throw new IllegalArgumentException(
          name + " has no stage \"" + wanted + "\". Its stages are " + names + ".");
    }
    return stages.get(names.indexOf(wanted));
  }

  @Override
  public String toString() {
    return name;
  }
}
