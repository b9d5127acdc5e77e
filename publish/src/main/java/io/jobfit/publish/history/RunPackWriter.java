package io.jobfit.publish.history;

import com.google.common.collect.Lists;
import io.jobfit.core.run.RunSummary;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.folder.SharedParts;
import io.jobfit.store.HistoryAccess;
import io.jobfit.store.HistoryScans;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.row.PackedRun;
import io.jobfit.store.row.RunPack;
import io.jobfit.store.snapshot.SnapshotFiles;
import io.jobfit.store.snapshot.SortedFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.spark.api.java.JavaRDD;

/** Copies whole runs into the packs that questions read. */
public final class RunPackWriter {
  private static final int MEAN_RUNS_PER_PACK = 500;
  private static final int RUNS_PER_CALL = 20;
  private static final String EXTENSION = ".tfile";

  private final PartPlan plan;
  private final SharedParts shared;

  /** Finds where a stored run will lie, on an executor. */
  public interface Places extends Serializable {
    PackedRun of(RunSummary run);
  }

  /** The runs are read several times, so persist them. */
  public RunPackWriter(JavaRDD<HistoryKey> runs, SharedParts shared) {
    this.plan = new PartPlan("snapshot", "", runs, MEAN_RUNS_PER_PACK, shared);
    this.shared = shared;
  }

  public Places places() {
    PartPlan.Locator packs = plan.locator(plan.parts());
    return run ->
        new PackedRun(
            packs.numberOf(new HistoryKey(run.cluster(), run.startMs(), run.jobId(), 0)),
            run.jobId());
  }

  /** Writes the packs that are missing, and lists all in the folder. */
  public void write(Folder folder, HistoryScans store) throws IOException {
    Folder out = shared.out();
    plan.write(
        List.of(EXTENSION),
        (path, runs, access) ->
            Map.of(path + EXTENSION, out.write(path + EXTENSION, file -> copy(runs, access, file))),
        shared,
        store);
    folder.write(
        SnapshotFiles.PACKS, Codecs.PACKS.encode(plan.parts().stream().map(this::pack).toList()));
  }

  private RunPack pack(PartPlan.Part part) {
    String path = part.path() + EXTENSION;
    return new RunPack(
        path,
        shared.length(path),
        part.start().cluster(),
        part.content().firstKey(),
        part.content().lastKey(),
        part.content().latestMs());
  }

  private static void copy(List<HistoryKey> runs, HistoryAccess store, FSDataOutputStream out)
      throws IOException {
    try (SortedFile.Writer pack = new SortedFile.Writer(out)) {
      for (List<HistoryKey> batch : Lists.partition(runs, RUNS_PER_CALL)) {
        List<byte[]> encoded = store.encodedRuns(batch);
        for (int i = 0; i < batch.size(); i++) {
          pack.append(batch.get(i).key(), encoded.get(i));
        }
      }
    }
  }
}
