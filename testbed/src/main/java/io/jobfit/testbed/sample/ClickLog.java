package io.jobfit.testbed.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.Immutable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A generated day of clicks, in files of about equal size. The date seeds the content and moves the
 * size by up to 4%. Visitors are equally active, and a few pages get most of the views.
 */
@Immutable
record ClickLog(String name, int files, int megabytesPerFile) {
  private static final int VISITORS = 20_000;
  private static final int PAGES = 5_000;
  private static final List<String> BROWSERS =
      List.of(
          "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/126.0",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148");

  /** Writes the day's folder unless it is there, and returns it. */
  Path provide(FileSystem hdfs, LocalDate day) throws IOException {
    Path folder = new Path("/data/" + name + "/" + day);
    if (hdfs.exists(folder)) {
      return folder;
    }
    SplittableRandom random = new SplittableRandom(day.toEpochDay() * 31 + name.hashCode());
    long bytesPerFile = (long) (megabytesPerFile * random.nextDouble(0.96, 1.04) * (1 << 20));
    long midnight = day.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    for (int file = 0; file < files; file++) {
      Path path = new Path(folder, "part-" + file + ".log");
      try (OutputStream out = new BufferedOutputStream(hdfs.create(path), 1 << 16)) {
        long written = 0;
        while (written < bytesPerFile) {
          long second = midnight + 86_400 * written / bytesPerFile;
          byte[] line = (click(second, random).line() + "\n").getBytes(UTF_8);
          out.write(line);
          written += line.length;
        }
      }
    }
    return folder;
  }

  private static Click click(long second, SplittableRandom random) {
    int roll = random.nextInt(100);
    return new Click(
        second,
        "v" + (100_000 + random.nextInt(VISITORS)),
        "/products/" + (int) Math.pow(PAGES, random.nextDouble()),
        roll == 0 ? 500 : roll < 5 ? 404 : 200,
        random.nextInt(200, 60_000),
        BROWSERS.get(random.nextInt(BROWSERS.size())));
  }
}
