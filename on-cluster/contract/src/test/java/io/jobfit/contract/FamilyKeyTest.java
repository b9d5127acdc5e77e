package io.jobfit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FamilyKeyTest {
  private static FamilyKey key(String name, String... settings) {
    Map<String, String> conf = new HashMap<>();
    for (String setting : settings) {
      conf.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return FamilyKey.of("ann", name, conf::get);
  }

  private static FamilyKey hive(String query, String stage) {
    return key(
        "q",
        "mapreduce.workflow.id=hive_1",
        "mapreduce.workflow.name=" + query,
        "mapreduce.workflow.node.name=" + stage);
  }

  private static FamilyKey pigScript(String encoded) {
    return key("PigLatin:job.pig", "pig.logical.plan.signature=42", "pig.script=" + encoded);
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
  }

  private static FamilyKey namedHive(String plan) {
    return key("my report", "hive.query.string=select a from t", "hive.exec.plan=" + plan);
  }

  private static FamilyKey pig(String alias, String inputs) {
    return key(
        "PigLatin:daily.pig",
        "pig.logical.plan.signature=42",
        "pig.alias=" + alias,
        "pig.input.dirs=" + inputs);
  }

  @Test
  void hashIsTheStartOfSha256() {
    assertThat(Hashes.of("abc")).isEqualTo("ba7816bf8f");
  }

  @Test
  void pigScriptsOfOneShapeAndNameDifferByWhatTheyLoadAndNotByTheirSettings() throws IOException {
    String logs = "a = LOAD '/logs/2026-03-02'; b = GROUP a BY $0; STORE b INTO 'out1';";
    String script = pigScript(base64(logs)).script();
    assertThat(pigScript(base64(logs.replace("logs", "sales"))).script()).isNotEqualTo(script);
    String tuned =
        "SET x 'it\\'s c = load';\n"
            + "-- it's d = load 'x'\n"
            + "/* e = group a */ a=load '/logs/2026-04-11';\n"
            + "b = group a by $1 PARALLEL 9; store b into 'out2';";
    assertThat(pigScript(base64(tuned)).script()).isEqualTo(script);

    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(new DeflaterOutputStream(bytes))) {
      out.writeObject(logs);
    }
    String deflated = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    assertThat(pigScript(deflated).script()).isEqualTo(script);
    assertThat(pigScript("x").script()).isEqualTo(pigScript("").script()).isNotEqualTo(script);
  }

  @Test
  void stagesOfAHiveQueryThatTheUserNamedAreToldApartByTheirPlans() {
    FamilyKey first = namedHive("hdfs://nn/tmp/hive_1/-mr-10004/9b60f5ce");
    assertThat(namedHive("hdfs://nn/tmp/hive_2/-mr-10004/0f21567b").family())
        .isEqualTo(first.family());
    FamilyKey second = namedHive("hdfs://nn/tmp/hive_1/-mr-10006/9b60f5ce");
    assertThat(second.family()).isNotEqualTo(first.family());
    assertThat(second.script()).isEqualTo(first.script());
  }

  @ParameterizedTest
  @CsvSource({
    "Sessionize 2026-03-02, Sessionize 2026-12-31, sessionize",
    "load_20260302_01, load_20260303_23, load",
    "load 2026-03-02T01:00Z, load 2027-11-20T13:30Z, load",
    "load 02/03/2026, load 1/12/2026, load",
    "load Mon 2 Mar 2026, load Tue 14 Apr 2026, load",
    "x 9b60f5ce-f074-460d-acf4-916d01fd6e3c, x 0f21567b-7a0f-4a35-bfc4-d6426c77df1f, x",
    "[3F2A9C01BB/77E0AC12FF] flow/(1/3), [A0B1C2D3E4/0011AABBCC] flow/(1/3), flow-1-3",
    "../$(x); 1700000000, ../$(x); 1700086400, x",
    "20260302, 20260303, job"
  })
  void datesAndIdsDoNotSplitAFamily(String one, String other, String slug) {
    assertThat(key(one).family()).isEqualTo(key(other).family()).matches(slug + "-[0-9a-f]{10}");
  }

  @Test
  void usersClassesAndStepsSplitAFamilyButSettingsDoNot() {
    String family = key("step 1", "mapreduce.job.map.class=A").family();
    assertThat(key("step 1", "mapreduce.map.class=A", "mapreduce.job.reduces=9").family())
        .isEqualTo(family);
    assertThat(key("step 1", "mapreduce.job.map.class=B").family()).isNotEqualTo(family);
    assertThat(key("step 2", "mapreduce.job.map.class=A").family()).isNotEqualTo(family);
    assertThat(FamilyKey.of("bo", "step 1", k -> null).family())
        .isNotEqualTo(key("step 1").family());
  }

  @Test
  void hiveKeyIgnoresLiteralsLayoutAndComments() {
    FamilyKey key =
        hive("select a from t_20260302 where b in ('x', 'it\\'s') and c > 1", "Stage-1");
    assertThat(key.family()).isEqualTo(key.script() + "-stage-1");
    assertThat(
            hive("-- it's new\nSELECT a\nFROM t_20260303 where b in (\"z\") and c>-2.5;", "Stage-2")
                .script())
        .isEqualTo(key.script());
    assertThat(hive("select z from t_20260302 where b in ('x') and c > 1", "Stage-1").script())
        .isNotEqualTo(key.script());
  }

  @Test
  void hive4HasTheSameKeyFromItsEncodedQueryAndItsName() {
    FamilyKey four =
        key("select ... (Stage-3)", "hive.query.string=select+a%2B1+from+t", "hive.query.id=1");
    FamilyKey three = hive("select a+1 from t", "Stage-3");
    assertThat(four.family()).isEqualTo(three.family());
    assertThat(four.execution()).isNotNull().isEqualTo(three.execution());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "select a from t where p='hunt...er2'(Stage-1) | select a from t where p=?...(Stage-1)",
        "select a from t where card=4111(Stage-2)      | select a from t where card=?(Stage-2)",
        "select a, b from t...er2 (Stage-3)            | select a, b from t...(Stage-3)",
        "Ann's report 7                                | Ann's report 7"
      })
  void literalsInJobNamesAreMaskedEvenWhenCut(String name, String masked) {
    assertThat(HiveQuery.maskJobName(name, false)).isEqualTo(masked);
  }

  @Test
  void pigJobsShareAScriptAndDifferByAliasAndInput() {
    FamilyKey key = pig("a,b", "hdfs://nn/logs/2026/03/02,hdfs://nn/tmp/temp-12/tmp-345");
    assertThat(key.family()).startsWith(key.script() + "-a-b-").startsWith("pig-");
    assertThat(pig("a,b", "hdfs://nn/logs/2026/04/11,hdfs://nn/tmp/temp9/tmp87").family())
        .isEqualTo(key.family());
    assertThat(pig("a,b", "hdfs://nn/sales/2026/03/02").family()).isNotEqualTo(key.family());
    assertThat(pig("c", "hdfs://nn/tmp/temp1/tmp2").script()).isEqualTo(key.script());
  }

  @Test
  void streamingJobsAreToldApartByTheirCommands() {
    FamilyKey key = key("streamjob8812345.jar", "stream.map.streamprocessor=a.py+2026-03-02");
    assertThat(key.engine()).isEqualTo(FamilyKey.Engine.STREAMING);
    assertThat(key("streamjob17771.jar", "stream.map.streamprocessor=a.py+2026-03-03").family())
        .isEqualTo(key.family());
    assertThat(key("streamjob8812345.jar", "stream.map.streamprocessor=b.py").family())
        .isNotEqualTo(key.family());
  }

  @ParameterizedTest
  @CsvSource({
    "report 2026-W09, report 2026-W10",
    "report 2026Q1, report 2026Q2",
    "report week 9, report week 10",
    "build a1b2c3d, build 9f8e7d6",
    "step s-2AXXXXXXGAPLF, step s-1QRSTUVWXYZAB",
    "load tmpab12, load tmpzz9x",
    "load /tmp/tmpk_3jd8sh, load /tmp/tmpqwertyui",
    "load tmp.AbCdEfGh12, load tmp.zzzzzzzzzz",
    "copy --password Hunter2, copy --password Other3"
  })
  void whatChangesWithEachRunIsNoPartOfTheKey(String one, String other) {
    assertThat(FamilyKey.of("ada", one, key -> null).family())
        .isEqualTo(FamilyKey.of("ada", other, key -> null).family())
        .doesNotContain("hunter");
  }

  @Test
  void copiesAreToldApartByTheirTargetAndNotByTheirStagingFolder() {
    assertThat(distCp("/backup/a/2026-03-01", "_distcp-123"))
        .isEqualTo(distCp("/backup/a/2026-03-02", "_distcp456"))
        .isNotEqualTo(distCp("/backup/b/2026-03-01", "_distcp-123"));
  }

  private static String distCp(String target, String staging) {
    Map<String, String> conf = new HashMap<>();
    conf.put("mapreduce.job.map.class", "org.apache.hadoop.tools.mapred.CopyMapper");
    conf.put("distcp.target.final.path", target);
    conf.put(
        "mapreduce.output.fileoutputformat.outputdir", "/user/ada/.staging/" + staging + "/_logs");
    return FamilyKey.of("ada", "distcp", conf::get).family();
  }
}
