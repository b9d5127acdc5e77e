package io.jobfit.tuner;

import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerHeader;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Where the advice lies. */
interface Source extends Closeable {
  TunerHeader header() throws IOException;

  /** Null if the advice does not list the subject. */
  @Nullable TunerEntry entry(String cluster, String unitKey) throws IOException;

  /** The entries of all families that a Spark application's command has led to. */
  List<TunerEntry> entriesOfSubmission(String cluster, String submission) throws IOException;

  static Source at(String place, Configuration conf) throws IOException {
    return isHBase(place) ? HBaseSource.at(place, conf) : new FolderSource(place, conf);
  }

  static boolean isHBase(String place) {
    return place.startsWith("hbase://");
  }
}
