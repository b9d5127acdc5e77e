package io.jobfit.mapreduce.phases;

/**
 * What one reducer gets and writes.
 *
 * @param records fetched from the maps
 * @param groups its distinct keys
 * @param observedGroupsPerRecord in the run whose cost of a record is used
 * @param writtenBytes uncompressed
 * @param maps the map outputs that it fetches
 * @param hosts the nodes that hold them
 */
public record ReduceFlow(
    double records,
    double groups,
    double observedGroupsPerRecord,
    double writtenBytes,
    double maps,
    double hosts) {

  /** A call of the reduce function, with its output, costs as much as this many more values. */
  private static final double VALUES_PER_CALL = 10;

  /**
   * The reduce function's work on its groups, in records like the observed ones. A combiner changes
   * how many values there are, and not how many calls.
   */
  double functionRecords(double values) {
    return (values + VALUES_PER_CALL * groups) / (1 + VALUES_PER_CALL * observedGroupsPerRecord);
  }
}
