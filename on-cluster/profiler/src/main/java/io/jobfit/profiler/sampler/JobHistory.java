package io.jobfit.profiler.sampler;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.v2.jobhistory.JobHistoryUtils;

/** A finished job's history, which the driver has the credentials and the settings to fetch. */
final class JobHistory {
  private static final int TRIES = 40;
  private static final long PAUSE_MILLIS = 500;

  private final Configuration conf;
  private final JobID id;

  JobHistory(Configuration conf, JobID id) {
    this.conf = conf;
    this.id = id;
  }

  String doneFolder() throws IOException {
    return JobHistoryUtils.getConfiguredHistoryServerDoneDirPrefix(conf);
  }

  /** Makes the folder only once it has both the history and the conf to put in it. */
  void copyTo(java.nio.file.Path folder) throws IOException, InterruptedException {
    java.nio.file.Path partial = Files.createTempDirectory(folder.getParent(), "partial");
    // The application master writes the files as it ends, and the history server then moves them.
    for (int i = 0; i < TRIES; i++) {
      if (copy(id + "-*.jhist", partial) && copy(id + "_conf.xml", partial)) {
        Files.move(partial, folder);
        return;
      }
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  private boolean copy(String glob, java.nio.file.Path folder) throws IOException {
    for (String place : places()) {
      Path pattern = new Path(place, glob);
      try {
        FileStatus[] found = pattern.getFileSystem(conf).globStatus(pattern);
        if (found != null && found.length > 0) {
          Path file = found[0].getPath();
          try (InputStream in = file.getFileSystem(conf).open(file)) {
            Files.copy(in, folder.resolve(id + suffix(glob)), StandardCopyOption.REPLACE_EXISTING);
          }
          return true;
        }
      } catch (IOException movedOrForbidden) {
        // The next place, or the next try, may do.
      }
    }
    return false;
  }

  private static String suffix(String glob) {
    return glob.endsWith(".jhist") ? ".jhist" : "_conf.xml";
  }

  /** The history server files a job by the day, in a time zone that may not be this one. */
  private List<String> places() throws IOException {
    List<String> places = new ArrayList<>();
    places.add(JobHistoryUtils.getHistoryIntermediateDoneDirForUser(conf));
    for (int day = -1; day <= 1; day++) {
      long time = System.currentTimeMillis() + TimeUnit.DAYS.toMillis(day);
      places.add(doneFolder() + "/" + JobHistoryUtils.timestampDirectoryComponent(time) + "/*");
    }
    return places;
  }
}
