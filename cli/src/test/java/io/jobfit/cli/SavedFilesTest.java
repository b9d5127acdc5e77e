package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.mapreduce.settings.MistypedKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every file that users write gives one answer however it was saved, or is refused by its line. */
class SavedFilesTest {
  private static final Map<String, String> FILES =
      Map.of(
          "query.yaml",
              "workload:\n"
                  + "  - job: sort\n"
                  + "nodes: 4..8\n"
                  + "node_types: [m5.xlarge, c5.xlarge]\n"
                  + "minimize: cost\n"
                  + "prices: {spot: spot.json}\n",
          "spot.json",
              "{\"SpotPriceHistory\": [\n"
                  + "{\"InstanceType\": \"m5.xlarge\", \"AvailabilityZone\": \"a\","
                  + " \"ProductDescription\": \"Linux/UNIX\",\n"
                  + "\"SpotPrice\": \"0.05\", \"Timestamp\": \"2026-07-01 00:00:00+00:00\"}]}\n",
          "timings.csv",
              "job,node_type,nodes,seconds\nsort,m5.xlarge,4,1812.5\nsort,m5.xlarge,8,950.25\n",
          "catalogue.csv",
              "node_type,vcpus,ram_gib,usd_per_hour\nm5.xlarge,4,16,0.192\nc5.xlarge,4,7.5,0.17\n",
          "policy.yaml", "objective: time\nmin_gain_percent: 2.5\n",
          "cluster.yaml", "nodes: 3\nmemory_mb: 8192\nvcores: 4\n",
          "conf.xml",
              "<?xml version=\"1.0\"?>\n"
                  + "<configuration>\n"
                  + "<property><name>mapreduce.task.io.sort.mb</name><value>2</value></property>\n"
                  + "</configuration>\n");

  @TempDir Path temp;

  @BeforeEach
  void write() throws IOException {
    for (String file : FILES.keySet()) {
      save(file, text -> text);
    }
  }

  private void save(String file, UnaryOperator<String> form) throws IOException {
    Files.writeString(temp.resolve(file), form.apply(FILES.get(file)));
  }

  private Invocation size() {
    return Invocation.of(
        "size",
        temp.resolve("query.yaml"),
        "--timings",
        temp.resolve("timings.csv"),
        "--catalogue",
        temp.resolve("catalogue.csv"),
        "--format",
        "json");
  }

  private Invocation tune() {
    return Invocation.of(
        "tune",
        "--from",
        RealData.SAMPLE,
        "--job",
        "sessionize",
        "--policy",
        temp.resolve("policy.yaml"),
        "--target-cluster",
        temp.resolve("cluster.yaml"),
        "--conf",
        temp.resolve("conf.xml"),
        "--format",
        "json");
  }

  private void assertSameWhenSaved(String endings, UnaryOperator<String> form) throws IOException {
    List<JsonNode> plain = List.of(size().json(), tune().json());
    for (String file : FILES.keySet()) {
      if (file.matches(".*\\.(" + endings + ")")) {
        save(file, form);
      }
    }
    assertThat(List.of(size().json(), tune().json())).isEqualTo(plain);
  }

  @Test
  void withAByteOrderMarkWindowsLineEndsAndBlankRows() throws IOException {
    assertSameWhenSaved("yaml|json|csv|xml", text -> "\ufeff" + text.replace("\n", "\r\n\r\n"));
  }

  @Test
  void withKeysInCapitals() throws IOException {
    assertSameWhenSaved(
        "yaml|csv",
        text ->
            Pattern.compile("\\w+:|\\A\\w+,.*")
                .matcher(text)
                .replaceAll(key -> key.group().toUpperCase(Locale.ROOT)));
  }

  @Test
  void withATitleSemicolonsAndDecimalCommas() throws IOException {
    assertSameWhenSaved(
        "csv",
        text -> "Figures for July\n" + text.replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2"));
  }

  private void saveTable(String file, String rows) throws IOException {
    save(file, text -> rows.replace("~", "\t").replace(" / ", "\n") + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "job~node_type~nodes~seconds / sort~m5.xlarge~4~4,211 / sort~m5.xlarge~8~950.25",
        "job;node_type;nodes;seconds / sort;m5.xlarge;4;4.211 / sort;m5.xlarge;8;950,25",
        "job;node_type;nodes;seconds / sort;m5.xlarge;4;4 211 / sort;m5.xlarge;8;950,25",
        "job,node_type,nodes,seconds / sort,m5.xlarge,4,\"4,211.0\" / sort,m5.xlarge,8,950.250",
        "no,job,node_type,nodes,seconds / #1,sort,m5.xlarge,4,4211 / #2,sort,m5.xlarge,8,950.25",
        "\"a, b\",job,node_type,nodes,seconds / ,sort,m5.xlarge,4,4211 / ,sort,m5.xlarge,8,950.25"
      })
  void thousandsAreReadByTheDecimalMarkThatTheFileShows(String rows) throws IOException {
    saveTable(
        "timings.csv",
        "job,node_type,nodes,seconds / sort,m5.xlarge,4,4211 / sort,m5.xlarge,8,950.25");
    JsonNode plain = size().json();
    saveTable("timings.csv", rows);

    assertThat(size().json()).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          job~node_type~nodes~seconds / sort~m5.xlarge~4~4,211 | :2: seconds "4,211" is ambiguous. Write 4211
          job;node_type;nodes;seconds / sort;m5.xlarge;4;4.211 | :2: seconds "4.211" is ambiguous. Write 4211
          job,node_type,nodes,seconds / sort,m5.xlarge,4,"4,211" | :2: seconds "4,211" is ambiguous
          job;node_type;nodes;seconds / a;m5.xlarge;4;1.5 / a;m5.xlarge;5;1,5 / a;m5.xlarge;6;4.211 | :4: seconds "4.211" is ambiguous
          job;dataset;node_type;nodes;seconds / sort;1.5;m5.xlarge;4;4.211 | :2: seconds "4.211" is ambiguous
          job,node_type,nodes,seconds / sort,m5.xlarge,1.000,60 | :2: nodes "1.000" is ambiguous
          job,node_type,nodes,seconds,input_bytes / sort,m5.xlarge,4,4,211, / sort,m5.xlarge,8,950, | :2: the row has 6 cells
          job,node_type,nodes,seconds,complete / sort,m5.xlarge,4,60,false | :1: unknown column "complete". Did you mean completed?
          job,node_type,nodes,seconds,Status / sort,m5.xlarge,4,60,FAILED | :1: unknown column "status". Did you mean completed?
          job,node_type,nodes,seconds,Input (GB) / sort,m5.xlarge,4,60,9 | Did you mean input_bytes?
          job,node_type,nodes,seconds / sort,m5.xlarge,4,60 / Total,,4,60 | :3: node_type is empty
          job,node_type,nodes,seconds / sort,m5.xlarge,4,60 / other,m5.xlarg,4,60 | :3: unknown node type "m5.xlarg". Did you mean m5.xlarge?
          """)
  void timingsThatCouldBeMisreadAreRefused(String rows, String message) throws IOException {
    saveTable("timings.csv", rows);

    size().assertRefused(1, "timings.csv", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Total,8,23.5,0.362",
        "Grand total:,8,,",
        "Average,4,11.75,0.181",
        "Gesamt,8,23.5,0.362"
      })
  void aRowOfTotalsIsNoNodeType(String row) throws IOException {
    save("catalogue.csv", text -> text + row);

    size().assertRefused(1, "catalogue.csv:4", "a row of totals");
  }

  @Test
  void withOffsetsThatHaveNoColon() throws IOException {
    assertSameWhenSaved("json", text -> text.replace("00:00:00+00:00", "02:00:00+0200"));
  }

  @Test
  void columnsOfOtherThingsAreIgnored() throws IOException {
    assertSameWhenSaved(
        "csv", text -> text.replace("\n", ",x,y\n").replaceFirst("x,y", "notes,finished_at"));
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.job.reducers, mapreduce.job.reduces",
    "mapred.job.reduces, mapreduce.job.reduces",
    "mapreduce.reduce.tasks, mapred.reduce.tasks",
    "mapreduce.map.memory, mapreduce.map.memory.mb",
    "mapreduce.io.sort.mb, mapreduce.task.io.sort.mb",
    "MAPREDUCE_TASK_IO_SORT_MB, mapreduce.task.io.sort.mb"
  })
  void aNearMissOfAModelledKeyIsRefused(String typed, String meant) throws IOException {
    save("conf.xml", text -> text.replace("mapreduce.task.io.sort.mb", typed));

    tune().assertRefused(1, "conf.xml", typed, "Did you mean " + meant + "?");
    Invocation.of("whatif", "--from", RealData.SAMPLE, "--job", "sessionize", "-D", typed + "=2")
        .assertRefused(1, typed, "Did you mean " + meant + "?");
  }

  @Test
  void noKeyOfHadoopsOwnIsTakenForATypo() {
    Configuration defaults = new Configuration(false);
    Stream.of("core", "mapred", "yarn")
        .forEach(part -> defaults.addResource(part + "-default.xml"));
    Set<String> keys = defaults.getPropsWithPrefix("").keySet();

    assertThat(keys).contains("mapreduce.task.timeout");
    assertThatCode(() -> MistypedKeys.refuse("defaults", keys)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "m5.xlarg, m5.xlarge",
    "m5xlarge, m5.xlarge",
    "M5-XLarge, m5.xlarge",
    "r5d.12xlrage, r5d.12xlarge",
    "c5.lage, c5.large"
  })
  void aMistypedNodeTypeIsRefused(String typed, String meant) throws IOException {
    save("cluster.yaml", text -> text + "node_type: " + typed);

    tune().assertRefused(1, "cluster.yaml:4", typed, "Did you mean " + meant + "?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m5zn.xlarge", "e2-medium", "s6.large.2", "dell-r740"})
  void aNodeTypeThatTheCatalogueLacksIsNamedAndAccepted(String type) throws IOException {
    save("cluster.yaml", text -> text + "node_type: " + type);
    Invocation tuned = tune();

    assertThat(tuned.code()).as(tuned.err()).isZero();
    assertThat(tuned.err()).contains("the catalogue lacks " + type);
  }

  @Test
  void aTitleThatIsNoCommentIsRefusedInYaml() throws IOException {
    save("policy.yaml", text -> "Our policy\n" + text);

    tune().assertRefused(1, "policy.yaml:2: not valid YAML");
  }

  @Test
  void aYamlTagBuildsNoClass() throws IOException {
    Path made = temp.resolve("made");
    save("cluster.yaml", text -> text + "name: !!java.io.FileOutputStream [\"" + made + "\"]\n");

    tune().assertRefused(1, "cluster.yaml:4");
    assertThat(made).doesNotExist();
  }
}
