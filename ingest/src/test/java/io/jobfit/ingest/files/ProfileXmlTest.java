package io.jobfit.ingest.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.Problem;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.starfish.ProfileReader;
import io.jobfit.mapreduce.starfish.ProfileWriter;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.testing.Recorded;
import io.jobfit.mapreduce.whatif.Profiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The XML is imitated from a description of the format. */
public class ProfileXmlTest {
  public static final String NESTED =
      """
      <?xml version="1.0" encoding="UTF-8" standalone="no"?>
      <job_profile id="job_201102030405_0007" num_mappers="3" num_reducers="1">
        <inputs><input>s3n://KEY:SEC/RET@bucket/orders</input><input>/data/items</input></inputs>
        <map_profile id="m1" input_index="1" num_tasks="1">
          <cost_factors><cost_factor key="MAP_CPU_COST" value="7.5E3"/></cost_factors>
        </map_profile>
        <map_profile id="m0" input_index="0" num_tasks="2">
          <counters><counter key="MAP_INPUT_RECORDS" value="1000"/></counters>
          <statistics>
            <statistic key="MAP_SIZE_SEL" value="0.41"/>
            <statistic key="COMBINE_SIZE_SEL" value="NaN"/>
            <statistic key="SETUP_MEM" value="-12"/>
            <statistic key="NEW_NAME" value="1"/>
          </statistics>
          <timings><timing key="READ" value="6.5"/></timings>
        </map_profile>
        <reduce_profile id="r" num_tasks="1">
          <cost_factors><cost_factor key="REDUCE_CPU_COST" value="5001"/></cost_factors>
        </reduce_profile>
      </job_profile>
      """;

  @TempDir Path folder;

  private HistoryFiles.Result read(String name, String text) throws IOException {
    return HistoryFiles.read(
        List.of(Files.writeString(folder.resolve(name), text).toString()),
        "c",
        MapReduceOnly.ENGINES);
  }

  private static JobProfile again(JobProfile profile) throws IOException {
    return ProfileReader.read(
        new ByteArrayInputStream(ProfileWriter.write(profile).getBytes(UTF_8)),
        profile.cluster(),
        "unused");
  }

  private static Field measured(double value) {
    return new Field(value, Origin.MEASURED);
  }

  @Test
  void theNestedFormIsToldByContentAndHasAMapProfileForEachInput() throws IOException {
    JobProfile profile =
        MapReduceCodecs.PROFILE.decode(
            read("anything.txt", NESTED).profiles().get(0).profile().bytes());

    assertThat(profile.jobId()).isEqualTo(ImitatedJob.ID);
    assertThat(profile.maps())
        .map(TaskProfile::input)
        .containsExactly("s3n://bucket/orders", "/data/items");
    assertThat(profile.maps().get(0).statistics())
        .isEqualTo(Map.of(Statistic.MAP_SIZE_SEL, measured(0.41)));
    assertThat(profile.maps().get(0).timings()).isEqualTo(Map.of("READ", measured(6.5)));
    assertThat(profile.maps().get(1).costFactors())
        .isEqualTo(Map.of(CostFactor.MAP_CPU_COST, measured(7500)));
    assertThat(profile.reduce().costFactors())
        .isEqualTo(Map.of(CostFactor.REDUCE_CPU_COST, measured(5001)));
    assertThat(again(profile)).isEqualTo(profile);
  }

  @Test
  void theFlatFormIsSplitIntoSidesAndNamedAfterItsFile() throws IOException {
    String flat =
        """
        <job_profile>
        <input>hdfs://nn/text</input>
        <counter key="MAP_INPUT_RECORDS" value="12"/>
        <counter key="REDUCE_INPUT_BYTES" value="5000000000"/>
        <statistic key="COMBINE_PAIRS_SEL" value="0.5"/>
        </job_profile>
        """;
    JobProfile profile =
        MapReduceCodecs.PROFILE.decode(read("pairs.xml", flat).profiles().get(0).profile().bytes());

    assertThat(profile.jobId()).isEqualTo("pairs");
    assertThat(profile.maps().get(0).input()).isEqualTo("hdfs://nn/text");
    assertThat(profile.maps().get(0).dataflow()).containsOnlyKeys("MAP_INPUT_RECORDS");
    assertThat(profile.reduce().dataflow()).isEqualTo(Map.of("REDUCE_INPUT_BYTES", measured(5e9)));
    assertThat(again(profile)).isEqualTo(profile);
    assertThat(read("profile_job_1_2.xml", flat).profiles().get(0).run().jobId())
        .isEqualTo("job_1_2");
  }

  @Test
  void everyValueAndOriginOfARecordedRunSurvivesWritingAndReading() throws IOException {
    new ImitatedJob(folder).withHistory().withTraces();
    ClusterContext context =
        new ClusterContext(ClusterSpec.undeclared("c"), MapReduceClusterStats.NONE);
    List<Run> runs =
        MapReduceEngine.runsAmong(
            HistoryFiles.read(
                    List.of(Recorded.FOLDER.toString(), folder.toString()),
                    "c",
                    MapReduceOnly.ENGINES)
                .runs());
    List<JobProfile> profiles =
        runs.stream().flatMap(run -> Profiles.of(run, context).stream()).toList();

    assertThat(profiles).hasSizeGreaterThan(10);
    for (JobProfile profile : profiles) {
      assertThat(again(profile).maps()).isEqualTo(profile.maps());
      assertThat(again(profile).reduce()).isEqualTo(profile.reduce());
    }
  }

  @Test
  void aDamagedProfileIsNamedAndNoEntityIsFollowed() throws IOException {
    Path other = Files.writeString(folder.resolve("other"), "PRIVATE");
    String entity =
        "<!DOCTYPE job_profile [<!ENTITY x SYSTEM \""
            + other.toUri()
            + "\">]><job_profile><input>&x;</input><counter key=\"A\" value=\"1\"/></job_profile>";
    Map<String, String> reasons =
        Map.of(
            entity,
            "not well-formed",
            NESTED.substring(0, 600),
            "the profile is cut short",
            NESTED.replace("0.41", "PRIVATE"),
            "not a number, or its origin is unknown (line 10)",
            "<job_profile/>",
            "the profile has no fields");
    for (Map.Entry<String, String> damage : reasons.entrySet()) {
      HistoryFiles.Result result = read("p.xml", damage.getKey());
      assertThat(result.profiles()).isEmpty();
      assertThat(result.problems())
          .map(Problem::reason)
          .singleElement()
          .asString()
          .contains(damage.getValue())
          .doesNotContain("PRIVATE");
    }
  }
}
