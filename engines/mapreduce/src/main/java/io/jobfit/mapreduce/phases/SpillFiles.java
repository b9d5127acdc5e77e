package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;

/** Counts the records that one task writes to its local disk and reads back, and their work. */
final class SpillFiles {
  private final PhaseWork work;
  final double recordBytes;
  final double storedBytes;
  private final double compressBytes;
  private final double uncompressBytes;
  double recordsWritten;
  double recordsRead;

  SpillFiles(ShuffleData data, Settings settings, PhaseWork work) {
    boolean compressed = settings.on(Setting.COMPRESS_MAP_OUTPUT);
    this.work = work;
    this.recordBytes = data.recordBytes(settings);
    this.storedBytes = recordBytes * data.storedRatio(settings);
    this.compressBytes = compressed ? recordBytes * settings.codec().compressCost() : 0;
    this.uncompressBytes = compressed ? recordBytes * settings.codec().uncompressCost() : 0;
  }

  void write(Phase phase, double records) {
    recordsWritten += records;
    work.add(phase, CostFactor.INTERM_COMPRESS_CPU_COST, records * compressBytes);
    work.add(phase, CostFactor.WRITE_LOCAL_IO_COST, records * storedBytes);
  }

  /** Stores fetched records as they came, without compressing them again. */
  void store(Phase phase, double records) {
    recordsWritten += records;
    work.add(phase, CostFactor.WRITE_LOCAL_IO_COST, records * storedBytes);
  }

  void read(Phase phase, double records) {
    recordsRead += records;
    work.add(phase, CostFactor.READ_LOCAL_IO_COST, records * storedBytes);
    uncompress(phase, records);
  }

  void uncompress(Phase phase, double records) {
    work.add(phase, CostFactor.INTERM_UNCOMPRESS_CPU_COST, records * uncompressBytes);
  }

  void merge(Phase phase, double records, double width) {
    if (records > 0) {
      work.add(phase, CostFactor.MERGE_CPU_COST, records * Merges.effort(width));
    }
  }

  /** The passes that bring these files down to the sort factor. */
  void mergeDown(double records, double files, double factor) {
    double rewritten = records * Merges.rewritten(files, factor) / Math.max(1, files);
    read(Phase.MERGE, rewritten);
    merge(Phase.MERGE, rewritten, factor);
    write(Phase.MERGE, rewritten);
  }
}
