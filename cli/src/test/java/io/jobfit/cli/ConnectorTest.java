package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No connector is on this class path, so no address here is ever contacted. */
class ConnectorTest {
  @TempDir Path temp;

  @BeforeAll
  static void noConnectorIsHere() {
    for (String name :
        List.of(
            "org.apache.hadoop.fs.s3a.S3AFileSystem",
            "org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem",
            "com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem")) {
      assertThatThrownBy(() -> Class.forName(name)).isInstanceOf(ClassNotFoundException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"s3://b/x, s3", "s3a://b/x, s3", "abfss://c@a.invalid/x, azure", "gs://b/x, gcs"})
  void aMissingOneIsNamedWithItsCommand(String place, String connector) {
    Path store = temp.resolve("store");
    String command = "jobfit connector " + connector;
    Invocation.of("inspect", place).assertRefused(1, command);
    Invocation.of("jobs", "--from", place).assertRefused(1, command);
    Invocation.of("restore", "--from", place, "--store", store).assertRefused(1, command);
    Invocation.of("nightly", "--history", RealData.SAMPLE, "--store", store, "--out", place)
        .assertRefused(1, command);
    assertThat(Invocation.of("doctor", "--history", place, "--store", store, "--format=json").out())
        .contains("\"remedy\": \"Add it with: " + command);
    assertThat(store).doesNotExist();
  }

  @Test
  void credentialsInAnAddressAreRefusedAndNotRepeated() {
    String place = "s3a://AKID:plan/ted@bucket/done";
    for (String command : List.of("nightly", "doctor")) {
      Invocation run =
          Invocation.of(command, "--verbose", "--history", place, "--store", temp, "--out", place);
      assertThat(run.out() + run.err())
          .contains("must not hold credentials")
          .doesNotContain("AKID", "plan/ted");
    }
  }

  @Test
  void aJarWithOtherContentIsNotInstalled() throws IOException {
    String version = VersionInfo.getVersion();
    Path jar =
        temp.resolve("m2/org/apache/hadoop/hadoop-aws/%1$s/hadoop-aws-%1$s.jar".formatted(version));
    Files.createDirectories(jar.getParent());
    Files.writeString(jar, "<html>Please log in</html>");
    System.setProperty("jobfit.connectors", temp.resolve("connectors").toString());
    try {
      Invocation run = Invocation.of("connector", "s3", "--repository", temp.resolve("m2").toUri());
      assertThat(run.code()).isOne();
      assertThat(run.err()).contains("wrong checksum");
      assertThat(temp.resolve("connectors")).isEmptyDirectory();
    } finally {
      System.clearProperty("jobfit.connectors");
    }
  }
}
