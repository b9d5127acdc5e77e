package io.jobfit.testbed.corpus;

import io.jobfit.workloads.data.DataFolder;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** A job's files in HDFS, and their copies in the cache, which outlive the cluster. */
final class JobFiles {
  private final FileSystem hdfs;
  private final FileSystem local;
  private final Path cache;
  private final CorpusRun run;

  JobFiles(FileSystem hdfs, Path cache, CorpusRun run) throws IOException {
    this.hdfs = hdfs;
    this.local = FileSystem.getLocal(hdfs.getConf()).getRawFileSystem();
    this.cache = cache;
    this.run = run;
  }

  Path input() {
    return new Path("/data/" + run.workload().name() + "/" + run.data().day);
  }

  Path outputs() {
    String variant = run.variant().equals(CorpusPlan.BASE) ? "" : "-" + run.variant();
    return new Path("/warehouse/" + run.workload().name() + variant + "/" + run.data().day);
  }

  /** Puts the input into HDFS, generating it if the cache lacks it. */
  void provideInput() throws IOException {
    if (!local.exists(cached(input()))) {
      Path partial = emptyPartial();
      run.workload().generate(new DataFolder(local, partial, run.data().shape()));
      keep(partial, input());
    }
    upload(input());
  }

  boolean hasOutputOf(String stage) throws IOException {
    return local.exists(cached(new Path(outputs(), stage)));
  }

  void provideOutputOf(String stage) throws IOException {
    upload(new Path(outputs(), stage));
  }

  /** Clears the run's output from HDFS, after caching it if a later stage reads it. */
  void putAwayOutput() throws IOException {
    Path output = new Path(outputs(), run.stage());
    if (run.feedsLaterStage() && !hasOutputOf(run.stage()) && hdfs.exists(output)) {
      Path partial = emptyPartial();
      FileUtil.copy(hdfs, output, local, partial, false, hdfs.getConf());
      keep(partial, output);
    }
    hdfs.delete(output, true);
  }

  private void upload(Path folder) throws IOException {
    if (!hdfs.exists(folder)) {
      FileUtil.copy(local, cached(folder), hdfs, folder, false, hdfs.getConf());
    }
  }

  private Path cached(Path folder) {
    return Path.mergePaths(cache, folder);
  }

  private Path emptyPartial() throws IOException {
    Path partial = new Path(cache, "partial");
    local.delete(partial, true);
    return partial;
  }

  private void keep(Path partial, Path folder) throws IOException {
    if (!local.mkdirs(cached(folder).getParent()) || !local.rename(partial, cached(folder))) {
      throw new IOException("Cannot move %s to %s.".formatted(partial, cached(folder)));
    }
  }
}
