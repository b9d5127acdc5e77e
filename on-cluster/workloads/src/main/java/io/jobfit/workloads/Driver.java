package io.jobfit.workloads;

import io.jobfit.workloads.data.DataFolder;
import io.jobfit.workloads.data.DataSet;
import io.jobfit.workloads.jobs.Benchmark;
import io.jobfit.workloads.jobs.Folders;
import io.jobfit.workloads.jobs.Stage;
import io.jobfit.workloads.jobs.Workload;
import io.jobfit.workloads.jobs.Workloads;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Generates a workload's input, runs its jobs, or runs a benchmark. Takes Hadoop's generic options.
 */
public class Driver extends Configured implements Tool {
  private static final int BAD_USAGE = 2;
  private static final String USAGE =
      "Usage: [-D key=value]... generate WORKLOAD INPUT\n"
          + "       [-D key=value]... run WORKLOAD[/STAGE] INPUT OUTPUT\n"
          + "       [-D key=value]... benchmark custom|fixed|apriori NEW_FOLDER";

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Driver(), args));
  }

  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    try {
      if (args.length == 3 && args[0].equals("generate")) {
        generate(workload(args[1]), new Path(args[2]));
        return 0;
      }
      if (args.length == 4 && args[0].equals("run")) {
        return runStages(args[1], new Folders(new Path(args[2]), new Path(args[3]))) ? 0 : 1;
      }
      if (args.length == 3 && args[0].equals("benchmark")) {
        return Benchmark.named(args[1]).run(getConf(), new Path(args[2])) ? 0 : 1;
      }
      System.err.println(USAGE + "\nThe workloads are " + workloads() + ".");
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
    }
    return BAD_USAGE;
  }

  List<Workload> workloads() {
    return Workloads.all();
  }

  Workload workload(String name) {
    return Workloads.named(name);
  }

  private void generate(Workload workload, Path input) throws IOException {
    workload.generate(new DataFolder(input.getFileSystem(getConf()), input, DataSet.of(getConf())));
  }

  private boolean runStages(String name, Folders folders)
      throws IOException, InterruptedException, ClassNotFoundException {
    String[] parts = name.split("/", 2);
    Workload workload = workload(parts[0]);
    List<Stage> stages =
        parts.length == 1 ? workload.stages() : Collections.singletonList(workload.stage(parts[1]));
    for (Stage stage : stages) {
      String jobName = workload.name() + "/" + stage.name();
      if (!stage.run(jobName, getConf(), folders)) {
        System.err.println(jobName + " failed.");
        return false;
      }
    }
    return true;
  }
}
