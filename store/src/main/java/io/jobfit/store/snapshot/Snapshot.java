package io.jobfit.store.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.SnapshotOffset;
import io.jobfit.store.row.StoredCluster;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The runs, clusters and advice of one published folder. Each lookup reads only what it needs. */
public final class Snapshot {
  private static final Configuration SITE = new Configuration();

  private final FileSystem files;
  private final Path folder;
  private final Manifest manifest;
  private final Engines engines;

  private Snapshot(Path folder, Engines engines) throws IOException {
    this.engines = engines;
    this.folder = folder;
    this.files = HadoopPaths.fileSystem(folder, SITE);
    this.manifest = Codecs.MANIFEST.decode(bytes(SnapshotFiles.MANIFEST));
    StoreFormat.check(Integer.toString(manifest.format()), HadoopPaths.text(folder));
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
      throw unreadable(location, e);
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

  private byte[] bytes(String name) throws IOException {
    try (InputStream in = files.open(new Path(folder, name))) {
      return in.readAllBytes();
    }
  }

  /** The published folder. */
  public String location() {
    return HadoopPaths.text(folder);
  }

  public Manifest manifest() {
    return manifest;
  }

  /**
   * All runs of every subject that has this job id, family or subject key, oldest first. They may
   * be of several clusters. Empty when nothing matches.
   */
  public List<JobRun> find(String jobIdOrFamilyOrSubject) {
    return values(jobIdOrFamilyOrSubject).stream()
        .filter(engines::isRun)
        .map(engines::decodeRun)
        .sorted(JobRun.OLDEST_FIRST)
        .toList();
  }

  /** The current advice for the subjects that {@link #find} would give. */
  public List<Recommendation> recommendations(String jobIdOrFamilyOrSubject) {
    return find(jobIdOrFamilyOrSubject, Codecs.RECOMMENDATION);
  }

  /** The values of one kind that lie under a key. */
  public <T> List<T> find(String key, Codec<T> kind) {
    return values(key).stream().filter(kind::wrote).map(kind::decode).toList();
  }

  /** Every family, by cluster and key. */
  public List<FamilyName> families() {
    List<FamilyName> names = new ArrayList<>();
    try {
      for (int part = 0; part < manifest.parts(); part++) {
        names.addAll(Codecs.NAMES.decode(bytes(SnapshotFiles.names(part))));
      }
    } catch (IOException e) {
      throw unreadable(location(), e);
    }
    names.sort(Comparator.comparing(FamilyName::cluster).thenComparing(FamilyName::family));
    return names;
  }

  /** What is known of a cluster, which for one that was never declared or swept is its name. */
  public ClusterContext context(String cluster) {
    StoredCluster stored = manifest.clusters().get(cluster);
    return stored == null ? ClusterContext.unknown(cluster) : stored.decode(engines);
  }

  /** All values in one of the files that a {@link io.jobfit.store.export.PublishedContent} adds. */
  public <T> List<T> read(String name, Codec<T> kind) {
    List<T> values = new ArrayList<>();
    forEach(name, kind, values::add);
    return values;
  }

  /** Whether it has this file, which an earlier release may not have written. */
  public boolean has(String name) {
    try {
      return has(folder, name);
    } catch (IOException e) {
      throw unreadable(location(), e);
    }
  }

  /** As {@link #read}, a value at a time. */
  public <T> void forEach(String name, Codec<T> kind, Consumer<T> each) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(files.open(new Path(folder, name))))) {
      for (in.mark(1); in.read() >= 0; in.mark(1)) {
        in.reset();
        each.accept(kind.decode(in.readNBytes(in.readInt())));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(location(), e);
    }
  }

  private List<byte[]> values(String key) {
    try {
      byte[] index = bytes(SnapshotFiles.index(SnapshotFiles.indexPart(key, manifest.parts())));
      List<byte[]> values = new ArrayList<>();
      for (SnapshotOffset extent : Codecs.INDEX.decode(index).getOrDefault(key, List.of())) {
        Path file = new Path(folder, SnapshotFiles.values(extent.part()));
        try (FSDataInputStream in = files.open(file)) {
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
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(location(), e);
    }
  }

  private static BadInputException unreadable(String location, Exception cause) {
    return new BadInputException(
        "The snapshot in %s cannot be read: %s".formatted(location, cause), cause);
  }
}
