package io.jobfit.store.snapshot;

import io.jobfit.core.BadInputException;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.PackedRun;
import io.jobfit.store.row.RunPack;
import io.jobfit.store.snapshot.SortedFile.KeyRange;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Runs in the packs that a folder names, which lie beside it. A run is read once. */
final class RunPacks implements SnapshotRuns {
  private final SnapshotFolder folder;
  private final SnapshotIndex index;
  private final Engines engines;
  private final Map<PackedRun, Optional<JobRun>> seen = new ConcurrentHashMap<>();
  private final Path out;
  private final List<RunPack> packs;

  RunPacks(SnapshotFolder folder, SnapshotIndex index, Engines engines) throws IOException {
    this.folder = folder;
    this.index = index;
    this.engines = engines;
    // A local folder may have been named by a link, or as ".".
    this.out =
        new Path(
            HadoopPaths.isLocal(folder.path())
                ? HadoopPaths.parse(HadoopPaths.local(folder.path()).getCanonicalPath())
                : folder.path(),
            "..");
    this.packs = Codecs.PACKS.decode(folder.bytes(SnapshotFiles.PACKS));
  }

  @Override
  public List<JobRun> find(String key) {
    List<PackedRun> wanted =
        new ArrayList<>(
            IntStream.range(0, packs.size())
                .filter(pack -> packs.get(pack).mayHold(key))
                .mapToObj(pack -> new PackedRun(pack, key))
                .toList());
    List<String> units =
        new ArrayList<>(index.get(SnapshotIndex.UNIT_OF_FAMILY, List.of(key), Codecs.SENTENCE));
    units.add(key);
    load(wanted).forEach(run -> units.add(run.unitKey()));
    index.get(SnapshotIndex.UNIT, units, Codecs.PACKED_RUNS).forEach(wanted::addAll);
    return load(wanted);
  }

  @Override
  public List<JobRun> latest(double seconds) {
    List<JobRun> runs = new ArrayList<>();
    Map<String, Long> newestMs = new HashMap<>();
    for (int pack :
        IntStream.range(0, packs.size())
            .boxed()
            .sorted(Comparator.comparingLong(pack -> -packs.get(pack).latestMs()))
            .toList()) {
      RunPack file = packs.get(pack);
      if (newestMs.getOrDefault(file.cluster(), Long.MIN_VALUE) - seconds * 1000
          <= file.latestMs()) {
        for (JobRun run : read(pack, List.of(KeyRange.ALL))) {
          runs.add(run);
          if (run.purpose() == RunPurpose.PRODUCTION) {
            newestMs.merge(run.cluster(), run.startMs(), Math::max);
          }
        }
      }
    }
    return runs.stream()
        .filter(
            run ->
                newestMs.getOrDefault(run.cluster(), Long.MIN_VALUE) - seconds * 1000
                    <= run.startMs())
        .toList();
  }

  @Override
  public List<FamilyName> families() {
    return index.all(SnapshotIndex.NAMES, Codecs.NAMES).flatMap(List::stream).toList();
  }

  @Override
  public <T> List<T> imported(String jobId, Codec<T> kind) {
    return index.get(SnapshotIndex.IMPORTED, List.of(jobId), kind);
  }

  /** Those that exist. */
  private List<JobRun> load(List<PackedRun> wanted) {
    wanted.stream()
        .distinct()
        .filter(run -> !seen.containsKey(run))
        .collect(
            Collectors.groupingBy(
                PackedRun::pack,
                Collectors.mapping(run -> KeyRange.only(run.jobId()), Collectors.toList())))
        .entrySet()
        .parallelStream()
        .forEach(pack -> read(pack.getKey(), pack.getValue()));
    return wanted.stream()
        .distinct()
        .flatMap(run -> seen.computeIfAbsent(run, absent -> Optional.empty()).stream())
        .toList();
  }

  private List<JobRun> read(int pack, List<KeyRange> jobIds) {
    return folder.read(() -> entries(packs.get(pack), jobIds)).parallelStream()
        .flatMap(
            entry ->
                seen
                    .computeIfAbsent(
                        new PackedRun(pack, entry.getKey()),
                        unread -> Optional.of(engines.decodeRun(entry.getValue())))
                    .stream())
        .toList();
  }

  private List<Map.Entry<String, byte[]>> entries(RunPack pack, List<KeyRange> jobIds)
      throws IOException {
    Path file = new Path(out, pack.path());
    try {
      return SortedFile.read(folder.files(), file, pack.length(), jobIds);
    } catch (FileNotFoundException e) {
      throw new BadInputException(
          "%s needs %s, which is missing. Copy the folder %s along with it, or run jobfit publish again."
              .formatted(
                  HadoopPaths.text(folder.path()),
                  HadoopPaths.text(file),
                  pack.path().split("/", 2)[0]),
          e);
    }
  }
}
