package io.jobfit.store.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import java.io.IOException;

/** The fields of a ledger entry, in their stored order. */
final class RowLayout {
  private RowLayout() {}

  static void writeSource(Encoder out, SourceEntry entry) throws IOException {
    out.text(entry.cluster());
    writeStamp(out, entry.file());
    out.name(entry.outcome()).text(entry.reason()).list(entry.jobIds(), Encoder::text);
    out.optional(entry.conf(), RowLayout::writeStamp).number(entry.reader());
  }

  static SourceEntry readSource(Decoder in) throws IOException {
    return new SourceEntry(
        in.text(),
        readStamp(in),
        in.name(SourceEntry.Outcome.class),
        in.text(),
        in.list(Decoder::text),
        in.optional(RowLayout::readStamp),
        in.version() < 2 ? 1 : in.integer());
  }

  private static void writeStamp(Encoder out, FileStamp stamp) throws IOException {
    out.text(stamp.path()).number(stamp.size()).number(stamp.modifiedMs());
  }

  private static FileStamp readStamp(Decoder in) throws IOException {
    return new FileStamp(in.text(), in.number(), in.number());
  }
}
