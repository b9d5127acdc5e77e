package io.jobfit.store.snapshot;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.SnapshotOffset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * Release 0.1.0 copied all runs into each folder, unit after unit. Each value is a 4-byte length
 * and a codec's bytes.
 */
record FormatOneRuns(SnapshotFolder folder, int parts, Engines engines) implements SnapshotRuns {
  @Override
  public List<JobRun> find(String key) {
    return folder.read(() -> values(key)).stream()
        .filter(engines::isRun)
        .map(engines::decodeRun)
        .toList();
  }

  @Override
  public List<JobRun> latest(double seconds) {
    return families().stream()
        .map(FamilyName::unitKey)
        .distinct()
        .flatMap(unitKey -> find(unitKey).stream())
        .toList();
  }

  @Override
  public List<FamilyName> families() {
    return IntStream.range(0, parts)
        .mapToObj(part -> folder.read(() -> folder.bytes("snapshot/names-" + part)))
        .flatMap(names -> Codecs.NAMES.decode(names).stream())
        .toList();
  }

  @Override
  public <T> List<T> imported(String jobId, Codec<T> kind) {
    return folder.read(() -> values(jobId)).stream().filter(kind::wrote).map(kind::decode).toList();
  }

  private List<byte[]> values(String key) throws IOException {
    byte[] index = folder.bytes(SnapshotFiles.index(SnapshotFiles.indexPart(key, parts)));
    List<byte[]> values = new ArrayList<>();
    for (SnapshotOffset extent : Codecs.INDEX.decode(index).getOrDefault(key, List.of())) {
      Path file = new Path(folder.path(), "snapshot/values-" + extent.part());
      try (FSDataInputStream in = folder.files().open(file)) {
        in.seek(extent.offset());
        for (int i = 0; i < extent.values(); i++) {
          byte[] bytes = in.readNBytes(in.readInt());
          if (!engines.isRun(bytes)
              && !Codecs.RECOMMENDATION.wrote(bytes)
              && engines.otherCodecs().stream().noneMatch(kind -> kind.wrote(bytes))) {
            throw new IOException(HadoopPaths.text(file) + " is damaged");
          }
          values.add(bytes);
        }
      }
    }
    return values;
  }
}
