package io.jobfit.testbed.production;

import static io.jobfit.testbed.production.Installed.assertSameTables;
import static io.jobfit.testbed.production.Installed.jobfit;
import static io.jobfit.testbed.production.Installed.latest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.testbed.production.Installed.Running;
import io.jobfit.testbed.sample.JobfitProgram;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A second night on an embedded store goes wrong, and the run after it ends as if it had not. */
class FaultsIT {
  private static final int KILLS = Integer.getInteger("jobfit.kills", 1);
  private static final Path MORE = JobfitProgram.ROOT.resolve("test-resources/faults");

  @TempDir static Path temp;
  private static Path before;
  private static Path undisturbed;
  private static long nightMs;

  @BeforeAll
  static void nights() throws Exception {
    before = latest(Installed.firstNight().resolve("published"));
    Path state = afterOneNight("undisturbed");
    long start = System.currentTimeMillis();
    Running night = secondNight(state);
    night.awaitLog("Extracting features");
    assertThat(night.listeningOn()).isNotEmpty().allMatch(InetAddress::isLoopbackAddress);
    Running rival = secondNight(state);
    assertThat(rival.exit()).isEqualTo(1);
    assertThat(rival.log()).contains("in use by another jobfit run");
    assertThat(
            jobfit("tune", "--from", state.resolve("published"), "--job", "sessionize").printed())
        .contains("mapreduce.task.io.sort.mb");
    night.printed();
    nightMs = System.currentTimeMillis() - start;
    undisturbed = latest(state.resolve("published"));
  }

  private static Path afterOneNight(String name) throws Exception {
    Path state = temp.resolve(name);
    FileUtils.copyDirectory(Installed.firstNight().toFile(), state.toFile());
    return state;
  }

  private static Running secondNight(Path state) throws Exception {
    return jobfit(
        "nightly",
        "--history",
        Installed.sample(),
        MORE,
        "--store",
        state.resolve("store"),
        "--out",
        state.resolve("published"));
  }

  /** A run that had published before it died has told its news, which the next need not repeat. */
  private static void assertWholeAndRecovers(Path state) throws Exception {
    Path latest = latest(state.resolve("published"));
    boolean published = !latest.getFileName().equals(before.getFileName());
    assertSameTables(latest, published ? undisturbed : before);
    assertThat(latest.resolve("report.html")).content().endsWith("</html>\n");
    jobfit("status", "--from", latest).printed();

    secondNight(state).printed();

    assertSameTables(latest(state.resolve("published")), undisturbed, published ? "changes" : "");
  }

  /** One moment at random in each of so many equal parts of a night. */
  @TestFactory
  Stream<DynamicTest> aRunThatIsKilledAtAnyMomentLosesNothing() {
    Random random = new Random(Long.getLong("jobfit.seed", 1));
    return IntStream.range(0, KILLS)
        .mapToDouble(part -> 1 - (part + random.nextDouble()) / KILLS)
        .mapToObj(share -> DynamicTest.dynamicTest("at " + share, () -> killAt(share)));
  }

  private static void killAt(double share) throws Exception {
    Path state = afterOneNight("killed at " + share);
    Running night = secondNight(state);
    Thread.sleep((long) (nightMs * share));
    night.process().destroyForcibly().waitFor();
    System.out.println(
        "Killed after: " + night.log().lines().reduce((first, last) -> last).orElse("nothing"));

    assertWholeAndRecovers(state);
  }

  /** The disk is a small file system in memory, which another program fills during the sweep. */
  @Test
  void aFullDiskIsNamedAndLosesNothing() throws Exception {
    assumeTrue(
        Installed.start(Map.of(), "unshare", "--mount", "true").exit() == 0,
        "no file system can be mounted");
    Path state = afterOneNight("full");
    Path disk = Files.createDirectory(temp.resolve("disk"));
    String script =
        """
        mount -t tmpfs -o size=400m disk "$DISK" && cp -a "$STATE/." "$DISK" || exit 99
        "$@" 2>"$STATE.log" &
        until grep -q Tuning "$STATE.log" || ! kill -0 $!; do sleep 0.1; done
        cat /dev/zero >"$DISK/filler"
        wait $!
        code=$?
        cat "$STATE.log" >&2
        rm -r "$DISK/filler" "$STATE" && cp -a "$DISK" "$STATE" && exit $code
        """;

    Running night =
        Installed.start(
            Map.of("DISK", disk.toString(), "STATE", state.toString()),
            "unshare",
            "--mount",
            "sh",
            "-c",
            script,
            "sh",
            Installed.home().resolve("bin/jobfit"),
            "nightly",
            "--history",
            Installed.sample(),
            MORE,
            "--store",
            disk.resolve("store"),
            "--out",
            disk.resolve("published"));

    assertThat(night.exit()).as(night.log()).isEqualTo(1);
    assertThat(night.log()).contains("jobfit: The disk of " + disk.resolve("store") + " is full");
    assertWholeAndRecovers(state);
  }
}
