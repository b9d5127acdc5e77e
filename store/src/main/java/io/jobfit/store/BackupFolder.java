package io.jobfit.store;

import io.jobfit.core.BadInputException;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.fs.WriteCheck;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Where a backup goes or comes from, which is checked before any store is opened. */
public record BackupFolder(Path path) {
  /** Written last: the store's format, and how many cells each table has. */
  static final String CONTENTS = "CONTENTS";

  static final String FORMAT = "format";

  /** Refuses a folder that exists, or that could not be written. */
  public static BackupFolder toWrite(String place, Access access) {
    try {
      Path folder = HadoopPaths.parse(place);
      FileSystem files = HadoopPaths.fileSystem(folder, HadoopPaths.siteSettings());
      if (files.exists(folder)) {
        throw new BadInputException(place + " exists. Give the backup a new folder.");
      }
      WriteCheck.require(files, folder);
      if (HadoopPaths.isLocal(folder)) {
        access.checkLocally();
      }
      return new BackupFolder(files.makeQualified(folder));
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException("Cannot back up to %s: %s".formatted(place, e.getMessage()), e);
    }
  }

  /** Refuses a folder that is no complete backup, or that is from a newer release. */
  public static BackupFolder toRead(String place) throws IOException {
    Path folder = HadoopPaths.parse(place);
    BackupFolder backup =
        new BackupFolder(
            HadoopPaths.fileSystem(folder, HadoopPaths.siteSettings()).makeQualified(folder));
    backup.contents();
    return backup;
  }

  Properties contents() throws IOException {
    String shown = HadoopPaths.text(path);
    Properties contents = new Properties();
    try (InputStream in =
        HadoopPaths.fileSystem(path, HadoopPaths.siteSettings()).open(new Path(path, CONTENTS))) {
      contents.load(in);
    } catch (FileNotFoundException e) {
      throw new BadInputException(
          "%s is no complete backup: it has no file %s.".formatted(shown, CONTENTS), e);
    }
    if (!contents.containsKey(FORMAT) || !contents.containsKey("runs")) {
      throw new BadInputException(
          "%s is no complete backup: its %s is cut short.".formatted(shown, CONTENTS));
    }
    StoreFormat.check(contents.getProperty(FORMAT), shown);
    return contents;
  }
}
