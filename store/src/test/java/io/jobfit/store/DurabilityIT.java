package io.jobfit.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.apache.hadoop.hbase.client.Admin;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The JDK's flight recorder tells which files were written and forced to the disk, and when. */
@ExtendWith(StoreExtension.class)
class DurabilityIT {
  @Test
  void theLogIsOnTheDiskWhenAWriteReturnsAndAFlushedFileBeforeItsName(
      Store store, @TempDir Path temp) throws IOException {
    Path returned = temp.resolve("returned");
    Path recorded = temp.resolve("events.jfr");
    try (Admin admin = store.connection().getAdmin();
        Recording recording = new Recording()) {
      recording.enable("jdk.FileWrite").withoutThreshold();
      recording.enable("jdk.FileForce").withoutThreshold();
      recording.start();
      store.completed("ingest");
      Files.writeString(returned, "marks the moment");
      admin.flush(Schema.META.table());
      recording.stop();
      recording.dump(recorded);
    }

    assertThat(
            RecordingFile.readAllEvents(recorded).stream()
                .sorted(Comparator.comparing(RecordedEvent::getEndTime))
                .map(event -> event.getEventType().getName() + " " + role(event.getString("path"))))
        .containsSubsequence(
            "jdk.FileWrite log",
            "jdk.FileForce log",
            "jdk.FileWrite " + returned,
            "jdk.FileWrite flushed file",
            "jdk.FileForce flushed file",
            "jdk.FileForce its final folder");
  }

  private static String role(@Nullable String path) {
    return String.valueOf(path)
        .replaceFirst(".*/hbase/WALs/.*/.*[0-9]$", "log")
        .replaceFirst(".*/data/jobfit/meta/\\w+/\\.tmp/d/\\w+$", "flushed file")
        .replaceFirst(".*/data/jobfit/meta/\\w+/d$", "its final folder");
  }
}
