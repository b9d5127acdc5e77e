package io.jobfit.tuner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.Fields;
import io.jobfit.contract.Stamps;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerEntry.Action;
import io.jobfit.contract.TunerEntry.Precondition;
import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TunerTest {
  private static final long NOW = 1_800_000_000_000L;
  private static final String MEMORY = "mapreduce.map.memory.mb";
  private static final String OPTIONS = "mapreduce.map.java.opts";

  @TempDir Path out;
  private final Configuration conf = new JobConf();
  private final List<String> log = new ArrayList<>();
  private List<String> profiled = List.of();
  private String code = "";

  @BeforeEach
  void aJobWithAdvice() throws IOException {
    conf.set("mapreduce.job.name", "count");
    conf.set("mapreduce.job.map.class", TunerTest.class.getName());
    conf.set(
        "mapreduce.input.fileinputformat.inputdir",
        Files.write(out.resolve("input"), new byte[1000]).toUri().toString());
    conf.set("mapred.child.java.opts", "-Dpassword=secret -Xmx3g");
    conf.set(MEMORY, "4096");
    conf.set(Options.ADVICE, out.toUri().toString());
    conf.setLong(Options.TIMEOUT_MS, 60_000);
    publish(Action.CHANGE, Map.of(MEMORY, "1024", OPTIONS, "-Xmx800m"));
  }

  private void publish(Action action, Map<String, String> changes) throws IOException {
    FamilyKey key =
        FamilyKey.of(
            UserGroupInformation.getCurrentUser().getShortUserName(),
            conf.get("mapreduce.job.name"),
            conf::getRaw);
    Precondition expected =
        new Precondition(
            code,
            500,
            2000,
            Map.of(MEMORY, "4096", OPTIONS, "-Xmx3g", "mapreduce.task.io.sort.mb", "100"));
    TunerEntry entry =
        new TunerEntry(
            "main",
            key.script() == null ? key.family() : key.script(),
            action,
            "v1",
            changes,
            Map.of(key.family(), expected));
    Files.createDirectories(out.resolve("night/tuner"));
    Files.writeString(out.resolve("LATEST"), "night\n");
    Files.write(
        out.resolve("night/tuner/header"),
        TunerFiles.sealed(
            List.of(
                new TunerHeader(NOW, List.of("main"), profiled, List.of(), List.of("root.adhoc"))
                    .line(),
                "1")));
    Files.write(out.resolve("night/tuner/advice-0"), TunerFiles.sealed(List.of(entry.line())));
  }

  private Edits tune() {
    return Tuner.tune(conf, NOW + 1000, log::add);
  }

  private void assertLeftAlone(String words) {
    String memory = conf.get(MEMORY);
    tune().set("unrelated", "");
    assertThat(conf.get(MEMORY)).isEqualTo(memory);
    assertThat(conf.get(OPTIONS)).isNull();
    assertThat(conf.get(Stamps.REPLACED)).isNull();
    assertThat(String.join("", log)).contains(words);
    log.clear();
  }

  @Test
  void onlyTheHeapFlagChangesAndNoOtherFlagGetsIntoTheStamp() {
    Edits edits = tune();
    assertThat(conf.get(MEMORY)).isEqualTo("1024");
    assertThat(conf.get(OPTIONS)).isEqualTo("-Dpassword=secret -Xmx800m");
    assertThat(conf.get(Stamps.RECOMMENDATION)).isEqualTo("v1");
    assertThat(Fields.of(conf.get(Stamps.REPLACED)))
        .isEqualTo(Map.of(MEMORY, "4096", OPTIONS, "-Xmx3g"));
    assertThat(log).singleElement().asString().doesNotContain("secret");

    edits.undo();
    assertThat(conf.get(MEMORY)).isEqualTo("4096");
    assertThat(conf.getValByRegex("^jobfit\\.(?!tuner)|^" + OPTIONS)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "jobfit.tuner.mode, dry-run, would get v1",
    "jobfit.tuner.mode, off, ''",
    "jobfit.tuner.mode, of, must be apply",
    "jobfit.purpose, benchmark, ''",
    "jobfit.tuner.pinned, *.memory.mb, is pinned",
    "jobfit.tuner.max-age-hours, 0.0001, stale",
    "jobfit.tuner.max-age-hours, soon, NumberFormat",
    "jobfit.tuner.cluster, other, names none of them",
    "jobfit.tuner.advice, file:///no/such/folder, cannot be read",
    "jobfit.recommendation, v1, has v1 already",
    "mapreduce.task.io.sort.mb, 900, was \"100\"",
    "mapred.child.java.opts, -Xms2g -Xmx3g, was \"-Xmx3g\"",
    "mapreduce.job.name, another, no advice for another-"
  })
  void aJobIsLeftAloneWith(String key, String value, String words) {
    conf.set(key, value);
    assertLeftAlone(words);
  }

  @Test
  void inputOutOfRangeChangedCodeAndAFinalKeyEachStopTheAdvice() throws IOException {
    Files.write(out.resolve("input"), new byte[2001]);
    assertLeftAlone("its input is 2001 bytes");
    Files.write(out.resolve("input"), new byte[2000]);
    code = "0123456789";
    publish(Action.CHANGE, Map.of(MEMORY, "1024"));
    assertLeftAlone("its code has changed");
    code = JobSubmission.code(conf);
    assertThat(code).isNotEqualTo(JobSubmission.code(new JobConf()));
    publish(Action.CHANGE, Map.of(MEMORY, "1024"));
    conf.addResource(
        new ByteArrayInputStream(
            ("<configuration><property><name>"
                    + MEMORY
                    + "</name><value>4096</value><final>true</final></property></configuration>")
                .getBytes(UTF_8)));
    assertLeftAlone("is final");
  }

  @Test
  void aPlannedStagesReducersNeverChangeEvenIfTheAdviceSaysSo() throws IOException {
    conf.set("hive.query.string", "select 1");
    conf.set("mapreduce.job.name", "select 1 (Stage-1)");
    publish(Action.CHANGE, Map.of(MEMORY, "1024", "mapreduce.job.reduces", "9"));
    assertLeftAlone("planned stage's reducers");
  }

  @Test
  void theStopFileStopsIt() throws IOException {
    Files.createFile(out.resolve("STOP"));
    assertLeftAlone("stopped by");
  }

  @Test
  void noCutAndNoChangedByteOfTheAdviceIsBelieved() throws IOException {
    byte[] whole = Files.readAllBytes(out.resolve("night/tuner/advice-0"));
    for (int at = 0; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      assertThatThrownBy(() -> TunerFiles.lines(cut)).isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> TunerFiles.lines(changed))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  /** Never answers. */
  public static final class Hanging extends RawLocalFileSystem {
    @Override
    public java.net.URI getUri() {
      return java.net.URI.create("hanging:///");
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) {
      new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
      return null;
    }

    @Override
    public boolean exists(org.apache.hadoop.fs.Path path) {
      return false;
    }
  }

  @Test
  void adviceThatNeverComesIsGivenUpAfterTwoSeconds() {
    conf.set("fs.hanging.impl", Hanging.class.getName());
    conf.set(Options.ADVICE, "hanging:///advice");
    conf.unset(Options.TIMEOUT_MS);
    assertLeftAlone("took over 2000 ms");
  }

  @Test
  void anUnlistedJobIsProfiledOnlyWherePolicyAllowsAndTheAdviceIsSound() throws IOException {
    profiled = List.of("new*");
    publish(Action.LEAVE, Map.of());
    conf.set(Options.PROFILER, Files.createFile(out.resolve("profiler.zip")).toUri().toString());
    conf.set("tmparchives", "file:/own.zip");
    conf.set("mapreduce.job.name", "new one");
    Edits edits = tune();
    assertThat(conf.getBoolean("mapreduce.task.profile", false)).isTrue();
    assertThat(conf.get("tmparchives")).startsWith("file:/own.zip,").contains("profiler.zip");
    assertThat(conf.get(MEMORY)).isEqualTo("4096");
    edits.undo();

    conf.set("mapreduce.job.queuename", "adhoc");
    tune();
    assertThat(conf.getBoolean("mapreduce.task.profile", false)).isFalse();
    conf.unset("mapreduce.job.queuename");
    Files.writeString(out.resolve("night/tuner/advice-0"), "");
    tune();
    assertThat(conf.getBoolean("mapreduce.task.profile", false)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.map.env, A=b",
    "mapreduce.job.map.class, org.example.Other",
    "mapreduce.job.combine.class, org.example.Other",
    "mapreduce.map.java.opts, -Xmx800m -javaagent:/tmp/a.jar",
    "mapreduce.task.io.sort.mb, 4096",
    "mapreduce.job.reduces, 0",
    "mapreduce.reduce.memory.mb, ${x}"
  })
  void onlyModelledKeysWithSoundValuesAreSet(String key, String value) throws IOException {
    publish(Action.CHANGE, Map.of(MEMORY, "1024", key, value));
    assertLeftAlone("never advises");
  }

  @ParameterizedTest
  @CsvSource({
    "'', rwxrwxr-x",
    "LATEST, rw-r--rw-",
    "night, rwxr-xrwx",
    "night/tuner, rwxrwx---",
    "night/tuner/header, rw-rw-r--",
    "night/tuner/advice-0, rw-rw-rw-"
  })
  void adviceThatOthersCanWriteIsRefused(String file, String mode) throws IOException {
    Files.setPosixFilePermissions(out.resolve(file), PosixFilePermissions.fromString(mode));
    assertLeftAlone("others than its owner can write");
  }

  @Test
  void adviceInAFolderThatOthersCanReplaceIsRefused() throws IOException {
    Path inner = Files.createDirectory(out.resolve("inner"));
    Files.move(out.resolve("night"), inner.resolve("night"));
    Files.move(out.resolve("LATEST"), inner.resolve("LATEST"));
    conf.set(Options.ADVICE, inner.toUri().toString());
    Files.setPosixFilePermissions(out, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertLeftAlone("anyone can replace");
  }
}
