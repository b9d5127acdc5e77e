package io.jobfit.store.codec;

import io.jobfit.core.run.Run;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.SourceEntry;
import java.io.IOException;

/** The fields of a ledger entry and of a run's head, in their stored order. */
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

  static void writeHead(Encoder out, RunHead head) throws IOException {
    out.text(head.cluster()).text(head.jobId()).text(head.family()).text(head.subject());
    out.text(head.name()).name(head.status()).name(head.purpose()).number(head.startMs());
    out.number(head.attempts()).flag(head.hasConf()).text(head.path());
  }

  static RunHead readHead(Decoder in) throws IOException {
    return new RunHead(
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.name(Run.Status.class),
        in.name(Run.Purpose.class),
        in.number(),
        in.integer(),
        in.flag(),
        in.text());
  }
}
