package io.jobfit.store.codec;

import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.PackedRun;
import io.jobfit.store.row.RunPack;
import io.jobfit.store.row.SnapshotOffset;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredCluster;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The fields of a snapshot's manifest, index and names, in their stored order. */
final class SnapshotLayout {
  private SnapshotLayout() {}

  static void writeManifest(Encoder out, Manifest manifest) throws IOException {
    out.number(manifest.format()).number(manifest.parts());
    out.map(manifest.steps(), Encoder::text, (to, when) -> to.number(when.toEpochMilli()));
    out.number(manifest.runs()).number(manifest.families());
    out.map(manifest.files(), Encoder::name, Encoder::number);
    out.map(manifest.verdicts(), Encoder::name, Encoder::number);
    out.map(
        manifest.clusters(),
        Encoder::text,
        (to, site) ->
            to.nested(Codecs.CLUSTER_SPEC, site.spec()).list(site.stats(), Encoder::encoded));
  }

  static Manifest readManifest(Decoder in) throws IOException {
    return new Manifest(
        in.integer(),
        in.integer(),
        in.map(Decoder::text, when -> Instant.ofEpochMilli(when.number())),
        in.number(),
        in.number(),
        in.map(key -> key.name(SourceEntry.Outcome.class), Decoder::number),
        in.map(key -> key.name(Verdict.class), Decoder::number),
        in.map(
            Decoder::text,
            site ->
                new StoredCluster(
                    site.nested(Codecs.CLUSTER_SPEC),
                    in.version() < 2 ? List.of(site.encoded()) : site.list(Decoder::encoded))));
  }

  static void writeIndex(Encoder out, Map<String, List<SnapshotOffset>> index) throws IOException {
    Encoder.FieldWriter<SnapshotOffset> extent =
        (to, at) -> to.number(at.part()).number(at.offset()).number(at.values());
    out.map(index, Encoder::text, (to, extents) -> to.list(extents, extent));
  }

  static Map<String, List<SnapshotOffset>> readIndex(Decoder in) throws IOException {
    Decoder.FieldReader<SnapshotOffset> extent =
        at -> new SnapshotOffset(at.integer(), at.number(), at.integer());
    return in.map(Decoder::text, extents -> extents.list(extent));
  }

  static void writeNames(Encoder out, List<FamilyName> names) throws IOException {
    out.list(
        names,
        (to, name) ->
            to.text(name.cluster()).text(name.unitKey()).text(name.family()).text(name.jobName()));
  }

  static List<FamilyName> readNames(Decoder in) throws IOException {
    return in.list(name -> new FamilyName(name.text(), name.text(), name.text(), name.text()));
  }

  static void writePacks(Encoder out, List<RunPack> packs) throws IOException {
    out.list(
        packs,
        (to, pack) ->
            to.text(pack.path())
                .number(pack.length())
                .text(pack.cluster())
                .text(pack.firstJobId())
                .text(pack.lastJobId())
                .number(pack.latestMs()));
  }

  static List<RunPack> readPacks(Decoder in) throws IOException {
    return in.list(
        pack ->
            new RunPack(
                pack.text(), pack.number(), pack.text(), pack.text(), pack.text(), pack.number()));
  }

  static void writePackedRuns(Encoder out, List<PackedRun> runs) throws IOException {
    out.list(runs, (to, run) -> to.number(run.pack()).text(run.jobId()));
  }

  static List<PackedRun> readPackedRuns(Decoder in) throws IOException {
    return in.list(run -> new PackedRun(run.integer(), run.text()));
  }
}
