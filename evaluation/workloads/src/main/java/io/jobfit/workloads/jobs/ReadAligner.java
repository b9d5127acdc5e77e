package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Genome;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;

/**
 * Finds every place where a read fits the reference's forward strand with at most two mismatches.
 * Cut in three, such a read has a piece that fits exactly. The shuffle brings equal pieces (seeds)
 * together, and the reducers extend them.
 */
final class ReadAligner {
  private static final int MISMATCHES = 2;
  private static final int SEED_LENGTH = Genome.READ_LENGTH / (MISMATCHES + 1);
  private static final int FLANK = Genome.READ_LENGTH - SEED_LENGTH;

  private ReadAligner() {}

  static void define(Job job, Folders folders) {
    MultipleInputs.addInputPath(
        job, folders.input(Genome.REFERENCE), KeyValueTextInputFormat.class, ReferenceMapper.class);
    MultipleInputs.addInputPath(
        job, folders.input(Genome.READS), KeyValueTextInputFormat.class, ReadMapper.class);
    job.setMapOutputValueClass(Site.class);
    job.setReducerClass(ExtendReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  /** Where a seed lies in a contig or a read, with the bases around it. */
  static final class Site implements Writable {
    private boolean inReference;
    private long sequence;
    private int basesStart;
    private int seedOffset;
    private String bases = "";

    static Site of(
        boolean inReference, long sequence, int basesStart, int seedOffset, String bases) {
      Site site = new Site();
      site.inReference = inReference;
      site.sequence = sequence;
      site.basesStart = basesStart;
      site.seedOffset = seedOffset;
      site.bases = bases;
      return site;
    }

    Site copy() {
      return of(inReference, sequence, basesStart, seedOffset, bases);
    }

    Text seed() {
      return new Text(bases.substring(seedOffset, seedOffset + SEED_LENGTH));
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeBoolean(inReference);
      WritableUtils.writeVLong(out, sequence);
      WritableUtils.writeVInt(out, basesStart);
      WritableUtils.writeVInt(out, seedOffset);
      out.writeUTF(bases);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      inReference = in.readBoolean();
      sequence = WritableUtils.readVLong(in);
      basesStart = WritableUtils.readVInt(in);
      seedOffset = WritableUtils.readVInt(in);
      bases = in.readUTF();
    }
  }

  static final class ReferenceMapper extends Mapper<Text, Text, Text, Site> {
    @Override
    protected void map(Text number, Text text, Context context)
        throws IOException, InterruptedException {
      long contig = Long.parseLong(number.toString());
      String bases = text.toString();
      for (int at = 0; at + SEED_LENGTH <= bases.length(); at++) {
        int start = Math.max(0, at - FLANK);
        int end = Math.min(bases.length(), at + SEED_LENGTH + FLANK);
        Site site = Site.of(true, contig, start, at - start, bases.substring(start, end));
        context.write(site.seed(), site);
      }
    }
  }

  static final class ReadMapper extends Mapper<Text, Text, Text, Site> {
    @Override
    protected void map(Text number, Text text, Context context)
        throws IOException, InterruptedException {
      long read = Long.parseLong(number.toString());
      String bases = text.toString();
      for (int at = 0; at < Genome.READ_LENGTH; at += SEED_LENGTH) {
        Site site = Site.of(false, read, 0, at, bases);
        context.write(site.seed(), site);
      }
    }
  }

  /** Writes {@code read TAB contig position mismatches}. */
  static final class ExtendReducer extends Reducer<Text, Site, Text, Text> {
    private static final int NO_FIT = -1;

    @Override
    protected void reduce(Text seed, Iterable<Site> sites, Context context)
        throws IOException, InterruptedException {
      List<Site> places = new ArrayList<>();
      List<Site> reads = new ArrayList<>();
      for (Site site : sites) {
        (site.inReference ? places : reads).add(site.copy());
      }
      for (Site read : reads) {
        for (Site place : places) {
          int shift = place.seedOffset - read.seedOffset;
          int mismatches = extend(read, place.bases, shift);
          if (mismatches != NO_FIT) {
            context.write(
                new Text(Long.toString(read.sequence)),
                new Text(place.sequence + " " + (place.basesStart + shift) + " " + mismatches));
          }
        }
      }
    }

    /** Only a read's first exact seed reports a place, so that each is reported once. */
    private static int extend(Site read, String reference, int shift) {
      if (shift < 0 || shift + Genome.READ_LENGTH > reference.length()) {
        return NO_FIT;
      }
      int mismatches = 0;
      for (int piece = 0; piece < Genome.READ_LENGTH; piece += SEED_LENGTH) {
        int before = mismatches;
        for (int i = piece; i < piece + SEED_LENGTH; i++) {
          if (read.bases.charAt(i) != reference.charAt(shift + i)) {
            mismatches++;
          }
        }
        if (mismatches > MISMATCHES || (mismatches == before && piece < read.seedOffset)) {
          return NO_FIT;
        }
      }
      return mismatches;
    }
  }
}
