package io.jobfit.mapreduce.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.KeptKeys;
import io.jobfit.mapreduce.run.Run.Generation;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void everyModelledKeySurvivesTheAllowList() {
    assertThat(Setting.values()).flatExtracting(Setting::keys).allMatch(KeptKeys::contains);
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx2g, 2048",
    "-Xmx512M -Xmx300m, 300",
    "-Xmx1048576k, 1024",
    "-Xmx268435456, 256",
    "-Da=-Xmx1g, -1",
    "-XX:MaxHeapSize=1G, 1024"
  })
  void theLastHeapFlagWins(String options, double mb) {
    assertThat(new JvmOptions(options).maxHeapMb()).isEqualTo(mb);
  }

  @Test
  void onlyTheHeapFlagThatCountsIsEdited() {
    assertThat(new JvmOptions("-Xmx1g -server  -Xmx4g -Dx=y").withMaxHeapMb(700).text())
        .isEqualTo("-Xmx1g -server  -Xmx700m -Dx=y");
    assertThat(new JvmOptions("-server").withMaxHeapMb(700).text()).isEqualTo("-server -Xmx700m");
  }

  @Test
  void aTasksOwnOptionsReplaceTheSharedOnes() {
    Settings settings =
        yarn("mapred.child.java.opts", "-Xmx200m", "mapreduce.map.java.opts", "-Xmx900m");
    assertThat(settings.heapMb(TaskType.MAP)).isEqualTo(900);
    assertThat(settings.heapMb(TaskType.REDUCE)).isEqualTo(200);
  }

  @Test
  void hadoop3DerivesHeapAndContainerFromEachOther() {
    Settings settings =
        yarn(
            "mapreduce.map.memory.mb",
            "-1",
            "mapreduce.map.java.opts",
            "-Xmx1600m",
            "mapreduce.reduce.memory.mb",
            "3000");
    assertThat(settings.containerMb(TaskType.MAP)).isEqualTo(2000);
    assertThat(settings.heapMb(TaskType.REDUCE)).isEqualTo(2400);
  }

  @Test
  void eachHadoopGoesByItsOwnSpelling() {
    JobConf both = conf("io.sort.mb", "50", "mapreduce.task.io.sort.mb", "200");
    assertThat(Settings.of(both, Generation.HADOOP_1).get(Setting.SORT_MB)).isEqualTo(50);
    assertThat(Settings.of(both, Generation.YARN).get(Setting.SORT_MB)).isEqualTo(200);
    assertThat(yarn("io.sort.mb", "50").get(Setting.SORT_MB)).isEqualTo(50);
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.task.io.sort.mb, 2048, must be from 1 to 2047",
    "mapreduce.task.io.sort.mb, 1.5, whole number",
    "io.sort.factor, ten, plain number",
    "mapreduce.job.reduces, NaN, plain number",
    "mapreduce.map.output.compress, maybe, true or false"
  })
  void aValueThatHadoopRejectsNamesItsKey(String key, String value, String why) {
    assertThatThrownBy(() -> Changes.ofWhole(conf(key, value), Generation.YARN))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(key, why);
  }

  private static Settings yarn(String... pairs) {
    return Settings.of(conf(pairs), Generation.YARN);
  }

  private static JobConf conf(String... pairs) {
    Map<String, JobConf.Entry> entries = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      entries.put(pairs[i], new JobConf.Entry(pairs[i + 1], JobConf.ValueSource.JOB, false));
    }
    return new JobConf(entries, "");
  }
}
