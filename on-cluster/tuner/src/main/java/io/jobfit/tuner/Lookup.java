package io.jobfit.tuner;

import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerHeader;
import java.io.IOException;
import java.time.Instant;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What sound, recent advice says of one job. */
final class Lookup {
  /** On the default file system, since HBase has no folder to put it in. */
  private static final String STOP_FILE_FOR_HBASE = "/jobfit/STOP";

  final TunerHeader header;

  /** Null if the advice does not list the job. */
  final @Nullable TunerEntry entry;

  private Lookup(TunerHeader header, @Nullable TunerEntry entry) {
    this.header = header;
    this.entry = entry;
  }

  /** Finds one job's entry. */
  interface Finder {
    @Nullable TunerEntry in(Source source, String cluster) throws IOException, Decline;
  }

  static Lookup of(Finder job, Configuration conf, long nowMs) throws IOException, Decline {
    String place = conf.getTrimmed(Options.ADVICE, "");
    if (place.isEmpty()) {
      throw new Decline(Options.ADVICE + " is not set");
    }
    Path stop =
        new Path(
            conf.getTrimmed(
                Options.STOP_FILE, Source.isHBase(place) ? STOP_FILE_FOR_HBASE : place + "/STOP"));
    if (stop.getFileSystem(conf).exists(stop)) {
      throw new Decline("the tuner is stopped by " + stop);
    }
    try (Source source = Source.at(place, conf)) {
      TunerHeader header = source.header();
      if (nowMs - header.sweptMs > Options.maxAgeMs(conf)) {
        throw new Decline(
            "the advice is stale: it dates from " + Instant.ofEpochMilli(header.sweptMs));
      }
      String cluster =
          conf.getTrimmed(
              Options.CLUSTER, header.clusters.size() == 1 ? header.clusters.get(0) : "default");
      if (!header.clusters.contains(cluster)) {
        throw new Decline(
            "the advice is for "
                + header.clusters
                + ", and "
                + Options.CLUSTER
                + " names none of them");
      }
      return new Lookup(header, job.in(source, cluster));
    }
  }
}
