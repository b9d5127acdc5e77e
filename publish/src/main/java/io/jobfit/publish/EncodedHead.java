package io.jobfit.publish;

import io.jobfit.core.cost.JobAccount;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.row.RunHead;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A run's summary as its bytes, with the fields that it is shuffled by.
 *
 * @param stored false if retention has deleted the run
 * @param charged false if another summary tells the same run's cost
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EncodedHead(HistoryKey key, String unitKey, boolean stored, boolean charged, byte[] bytes)
    implements Serializable {
  static EncodedHead ofStored(RunHead head) {
    return of(head.encodedSummary(), head.digest(), true);
  }

  static EncodedHead ofDeleted(byte[] summary) {
    return of(summary, 0, false);
  }

  private static EncodedHead of(byte[] bytes, long digest, boolean stored) {
    RunSummary run = Codecs.RUN_SUMMARY.decode(bytes);
    return new EncodedHead(
        new HistoryKey(run.cluster(), run.startMs(), run.jobId(), digest),
        run.unitKey(),
        stored,
        true,
        bytes);
  }

  RunSummary summary() {
    return Codecs.RUN_SUMMARY.decode(bytes).withoutDetail();
  }

  /** The heads with one job id, of which each run is charged once. */
  static List<EncodedHead> chargedOnce(List<EncodedHead> sameId) {
    if (sameId.size() == 1) {
      return sameId;
    }
    IdentityHashMap<RunSummary, EncodedHead> heads = new IdentityHashMap<>();
    sameId.forEach(head -> heads.put(head.summary(), head));
    Map<Boolean, List<RunSummary>> stored =
        heads.entrySet().stream()
            .collect(
                Collectors.partitioningBy(
                    one -> one.getValue().stored,
                    Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
    List<EncodedHead> settled = new ArrayList<>();
    JobAccount.distinctRuns(
            stored.getOrDefault(true, List.of()), stored.getOrDefault(false, List.of()))
        .forEach(run -> settled.add(Objects.requireNonNull(heads.remove(run))));
    heads
        .values()
        .forEach(
            head ->
                settled.add(
                    new EncodedHead(head.key, head.unitKey, head.stored, false, head.bytes)));
    return settled;
  }
}
