package io.jobfit.store.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.StoredCluster;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The runs and clusters of one published folder. Each lookup reads only what it needs. */
public final class Snapshot {
  private static final Configuration SITE = HadoopPaths.siteSettings();

  private final SnapshotFolder folder;
  private final Manifest manifest;
  private final Engines engines;
  private final @Nullable SnapshotIndex index;
  private final SnapshotRuns runs;

  private Snapshot(Path path, Engines engines) throws IOException {
    this.engines = engines;
    this.folder = new SnapshotFolder(HadoopPaths.fileSystem(path, SITE), path);
    this.manifest = Codecs.MANIFEST.decode(folder.bytes(SnapshotFiles.MANIFEST));
    StoreFormat.check(Integer.toString(manifest.format()), HadoopPaths.text(path));
    this.index = manifest.format() == 1 ? null : new SnapshotIndex(folder, manifest.parts());
    this.runs =
        index == null
            ? new FormatOneRuns(folder, manifest.parts(), engines)
            : new RunPacks(folder, index, engines);
  }

  /** Whether this is a published folder, or a store or {@code --out} folder that names one. */
  public static boolean isPublished(String path) {
    try {
      Path place = HadoopPaths.parse(path);
      return has(place, SnapshotFiles.MANIFEST) || has(place, SnapshotFiles.LATEST);
    } catch (IOException | IllegalArgumentException unreadable) {
      return false;
    }
  }

  /** Opens a published folder, or the latest that a store or {@code --out} folder names. */
  public static Snapshot open(String location, Engines engines) {
    if (location.startsWith("hbase://")) {
      throw new BadInputException(
          "Questions do not connect to HBase. In place of --store %s, give --from with the folder that it publishes to."
              .formatted(location));
    }
    try {
      return new Snapshot(latest(location), engines);
    } catch (IOException | IllegalArgumentException e) {
      throw SnapshotFolder.unreadable(location, e);
    }
  }

  private static Path latest(String location) throws IOException {
    Path place = HadoopPaths.parse(location);
    if (HadoopPaths.isLocal(place)) {
      StoreFormat.isStore(HadoopPaths.local(place).toPath()); // Refuses one from a newer release.
    }
    if (has(place, SnapshotFiles.MANIFEST)) {
      return place;
    }
    if (!has(place, SnapshotFiles.LATEST)) {
      throw new BadInputException(
          "Nothing is published in %s. Check the path, or run jobfit nightly first."
              .formatted(location));
    }
    Path pointer = new Path(place, SnapshotFiles.LATEST);
    String named;
    try (InputStream in = HadoopPaths.fileSystem(place, SITE).open(pointer)) {
      named = new String(in.readAllBytes(), UTF_8).strip();
    }
    // In an embedded store it may be a full local path, or an address.
    Path folder = named.isEmpty() ? place : new Path(place, HadoopPaths.parse(named));
    if (!has(folder, SnapshotFiles.MANIFEST)) {
      throw new BadInputException(
          "%s names %s, which is gone. Run jobfit publish again."
              .formatted(HadoopPaths.text(pointer), HadoopPaths.text(folder)));
    }
    return folder;
  }

  private static boolean has(Path folder, String name) throws IOException {
    return HadoopPaths.isFile(HadoopPaths.fileSystem(folder, SITE), new Path(folder, name));
  }

  /** The published folder. */
  public String location() {
    return HadoopPaths.text(folder.path());
  }

  public Manifest manifest() {
    return manifest;
  }

  /** Empty in a folder of release 0.1.0. */
  public Optional<SnapshotIndex> index() {
    return Optional.ofNullable(index);
  }

  /**
   * The run with this job id, and the {@link RunSelection} of every tuning unit that has this job
   * id, family or key, oldest first. They may be of several clusters. Empty when nothing matches.
   */
  public List<JobRun> find(String jobIdOrFamilyOrUnit) {
    return runs.find(jobIdOrFamilyOrUnit).stream().sorted(JobRun.OLDEST_FIRST).toList();
  }

  /**
   * Every run that started within so many seconds of its cluster's latest in production, and maybe
   * others.
   */
  public List<JobRun> latest(double seconds) {
    return runs.latest(seconds);
  }

  /** The profiles of this job that came as files. */
  public <T> List<T> imported(String jobId, Codec<T> kind) {
    return runs.imported(jobId, kind);
  }

  /** Every family, by cluster and key. */
  public List<FamilyName> families() {
    return runs.families().stream()
        .sorted(Comparator.comparing(FamilyName::cluster).thenComparing(FamilyName::family))
        .toList();
  }

  /** What is known of a cluster, which for one that was never declared or swept is its name. */
  public ClusterContext context(String cluster) {
    StoredCluster stored = manifest.clusters().get(cluster);
    return stored == null ? ClusterContext.unknown(cluster) : stored.decode(engines);
  }

  /** All values in one of its small files. Each is a 4-byte length and a codec's bytes. */
  public <T> List<T> read(String name, Codec<T> kind) {
    return folder.read(
        () -> {
          List<T> values = new ArrayList<>();
          for (DataInputStream in =
                  new DataInputStream(new ByteArrayInputStream(folder.bytes(name)));
              in.available() > 0; ) {
            values.add(kind.decode(in.readNBytes(in.readInt())));
          }
          return values;
        });
  }
}
