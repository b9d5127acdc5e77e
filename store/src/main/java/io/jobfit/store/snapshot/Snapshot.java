package io.jobfit.store.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.SnapshotOffset;
import io.jobfit.store.row.StoredCluster;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The runs, clusters and advice of one published folder. Each lookup reads only what it needs. */
public final class Snapshot {
  private final Place folder;
  private final Manifest manifest;
  private final Engines engines;

  private Snapshot(Place folder, Manifest manifest, Engines engines) {
    this.engines = engines;
    this.folder = folder;
    this.manifest = manifest;
  }

  /** Whether this is a published folder, or a store or {@code --out} folder that names one. */
  public static boolean isPublished(String path) {
    try {
      Place place = Place.of(path);
      return place.child(SnapshotFiles.MANIFEST).isFile()
          || place.child(SnapshotFiles.LATEST).isFile();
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
      Place folder = latest(Place.of(location));
      Manifest manifest = Codecs.MANIFEST.decode(folder.child(SnapshotFiles.MANIFEST).bytes());
      StoreFormat.check(Integer.toString(manifest.format()), folder.toString());
      return new Snapshot(folder, manifest, engines);
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(location, e);
    }
  }

  private static Place latest(Place place) throws IOException {
    if (place instanceof Place.Local local) {
      StoreFormat.isStore(local.path()); // Refuses a store from a newer release.
    }
    if (place.child(SnapshotFiles.MANIFEST).isFile()) {
      return place;
    }
    Place pointer = place.child(SnapshotFiles.LATEST);
    if (!pointer.isFile()) {
      throw new BadInputException(
          "Nothing is published in %s. Check the path, or run jobfit nightly first."
              .formatted(place));
    }
    String named = new String(pointer.bytes(), UTF_8).strip();
    Place folder = Locations.hasScheme(named) ? Place.of(named) : place.child(named);
    if (!folder.child(SnapshotFiles.MANIFEST).isFile()) {
      throw new BadInputException(
          "%s names %s, which is gone. Run jobfit publish again.".formatted(pointer, folder));
    }
    return folder;
  }

  /** The published folder. */
  public String location() {
    return folder.toString();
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
        names.addAll(Codecs.NAMES.decode(folder.child(SnapshotFiles.names(part)).bytes()));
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
    try {
      List<T> values = new ArrayList<>();
      try (DataInputStream in =
          new DataInputStream(new BufferedInputStream(folder.child(name).open(0)))) {
        for (in.mark(1); in.read() >= 0; in.mark(1)) {
          in.reset();
          values.add(kind.decode(in.readNBytes(in.readInt())));
        }
      }
      return values;
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(location(), e);
    }
  }

  private List<byte[]> values(String key) {
    try {
      Place index =
          folder.child(SnapshotFiles.index(SnapshotFiles.indexPart(key, manifest.parts())));
      List<byte[]> values = new ArrayList<>();
      for (SnapshotOffset extent :
          Codecs.INDEX.decode(index.bytes()).getOrDefault(key, List.of())) {
        Place file = folder.child(SnapshotFiles.values(extent.part()));
        try (DataInputStream in =
            new DataInputStream(new BufferedInputStream(file.open(extent.offset())))) {
          for (int i = 0; i < extent.values(); i++) {
            byte[] bytes = in.readNBytes(in.readInt());
            if (!engines.isRun(bytes)
                && !Codecs.RECOMMENDATION.wrote(bytes)
                && engines.otherCodecs().stream().noneMatch(kind -> kind.wrote(bytes))) {
              throw new IOException(file + " is damaged");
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
