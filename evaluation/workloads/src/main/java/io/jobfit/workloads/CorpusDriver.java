package io.jobfit.workloads;

import io.jobfit.workloads.jobs.CorpusWorkloads;
import io.jobfit.workloads.jobs.Workload;
import java.util.List;
import org.apache.hadoop.util.ToolRunner;

/** The driver, with every workload of the corpus. */
public final class CorpusDriver extends Driver {
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new CorpusDriver(), args));
  }

  @Override
  List<Workload> workloads() {
    return CorpusWorkloads.all();
  }

  @Override
  Workload workload(String name) {
    return CorpusWorkloads.named(name);
  }
}
