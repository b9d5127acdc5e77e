package io.jobfit.mapreduce.phases;

/**
 * What one map reads and emits, whatever the settings.
 *
 * @param inputBytes as stored
 * @param inputRecords counted in records of the job's mean cost
 * @param outputBytes serialized, before any combiner
 * @param writtenBytes what a map-only job writes, uncompressed
 */
public record MapFlow(
    double inputBytes,
    double inputRecords,
    double outputRecords,
    double outputBytes,
    double writtenBytes) {

  /** The Elastisizer's assumption: every flow is proportional to the input. */
  public MapFlow times(double scale) {
    return new MapFlow(
        inputBytes * scale,
        inputRecords * scale,
        outputRecords * scale,
        outputBytes * scale,
        writtenBytes * scale);
  }
}
