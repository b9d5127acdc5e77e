package io.jobfit.mapreduce.conf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.mapreduce.history.DamageException;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.testing.Recorded;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfReaderTest {
  private static final int ROUNDS = Integer.getInteger("jobfit.fuzz.rounds", 300);

  private static JobConf parse(String xml) throws IOException {
    return ConfReader.read(new ByteArrayInputStream(xml.getBytes(UTF_8))).kept();
  }

  private static JobConf conf(String... settings) throws IOException {
    StringBuilder xml = new StringBuilder("\uFEFF<?xml version=\"1.0\"?><configuration>");
    for (String setting : settings) {
      xml.append(
          "<property><name>%s</name><value>%s</value></property>"
              .formatted((Object[]) setting.split("=", 2)));
    }
    return parse(xml + "</configuration>");
  }

  @Test
  void onlyAllowedKeysAndHashedInputsSurvive() throws IOException {
    JobConf conf = conf("io.sort.mb=64", "delimiter=&#1;", "mapred.input.dir=/home/ann,/home/bo");
    assertThat(conf.entries()).containsOnlyKeys("io.sort.mb");
    assertThat(conf.inputs()).matches("[0-9a-f]{10},[0-9a-f]{10}");
  }

  @Test
  void ofEachInputsFormatTheClassIsKeptAndThePathIsNot() throws IOException {
    JobConf conf = conf("mapred.input.dir.formats=/home/ann;b.Text,/home/bo;a.Orc,/home/cy;b.Text");
    assertThat(conf.text("mapred.input.dir.formats")).isEqualTo("a.Orc,b.Text");
  }

  @Test
  void aSizeInJvmOptionsExpandsUnlessItsKeyLooksSecret() throws IOException {
    JobConf conf =
        conf(
            "heap=900",
            "word=hunter2",
            "pin.secret=1234",
            "mapreduce.map.java.opts=-Xmx${heap}m -XX:A=${word} -XX:B=${pin.secret}");
    assertThat(conf.text("mapreduce.map.java.opts")).isEqualTo("-Xmx900m <unknown> <unknown>");
  }

  @ParameterizedTest
  @CsvSource({
    "mapred-default.xml job.xml, DEFAULT",
    "programatically org.apache.hadoop.hive.conf.LoopingByteArrayInputStream@1 job.xml, DEFAULT",
    "file:/etc/hive-site.xml job.xml, SITE",
    "programmatically job.xml, CODE",
    "programatically job.xml, CODE",
    "my-job.conf job.xml, JOB",
    "job.xml, UNKNOWN"
  })
  void sourceIsWhereTheValueBeganAndFinalHolds(String sources, JobConf.ValueSource expected)
      throws IOException {
    JobConf conf =
        parse(
            "<configuration><property><name>io.sort.mb</name><value>1</value><final>true</final>"
                + sources.replaceAll("\\S+", "<source>$0</source>")
                + "</property><property name='io.sort.mb' value='2'/></configuration>");
    assertThat(conf.entry("io.sort.mb")).isEqualTo(new JobConf.Entry("1", expected, true));
  }

  @Test
  void referencesExpandButCarryInNoSecret() throws IOException {
    JobConf conf =
        conf(
            "io.sort.mb=${a}",
            "a=${b}0",
            "b=20",
            "io.sort.factor=${io.sort.factor}",
            "db.password=hunter2",
            "mapreduce.job.queuename=${db.password}",
            "mapred.child.java.opts=-Xmx${io.sort.factor2}m"
                + " -XX:ParallelGCThreads=${dfs.replication}",
            "dfs.replication=3");
    assertThat(conf.text("io.sort.mb")).isEqualTo("200");
    assertThat(conf.text("io.sort.factor")).isEqualTo("${io.sort.factor}");
    assertThat(conf.text("mapred.child.java.opts")).isEqualTo("<unknown> -XX:ParallelGCThreads=3");
    assertThat(conf.toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -Xmx1g  -XX:+UseG1GC -Xloggc:/tmp/@taskid@.gc -XX:OnOutOfMemoryError='kill -9 %p' |
          -Djava.library.path=/opt/cdh-5.4/lib:/usr/lib -Dfile.encoding=UTF-8 |
          -Ddb.pw=hunter2 -Xmx1g               | <redacted> -Xmx1g
          -DapiKey="two words" -Xss1m          | <redacted> -Xss1m
          -Dpwd=two words -Xss1m               | <redacted> <unknown> -Xss1m
          -Durl=jdbc:mysql://ann:hunter2@db/x  | <redacted>
          -javaagent:a.jar=licence=hunter2     | <redacted>
          -XX:OnError=/bin/tell\\ hunter2      | <redacted>
          @/etc/options -Dpin=1234             | <unknown> <redacted>
          """)
  void jvmOptionsAreKeptByAllowList(String options, String expected) throws IOException {
    assertThat(conf("mapreduce.map.java.opts=" + options).text("mapreduce.map.java.opts"))
        .isEqualTo(expected == null ? options : expected);
  }

  @Test
  void externalEntitiesAreNotResolved(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("other"), "64");
    String xml =
        "<!DOCTYPE configuration [<!ENTITY e SYSTEM '%s'>]><configuration><property>"
            + "<name>io.sort.mb</name><value>&e;</value></property></configuration>";
    assertThatThrownBy(() -> parse(xml.formatted(file.toUri())))
        .isInstanceOf(DamageException.class);
  }

  @Test
  void otherXmlAndEveryTruncationAreRefused() {
    assertThatThrownBy(() -> parse("<project/>"))
        .hasMessageContaining("not a Hadoop configuration");
    String xml =
        "<configuration><property><name>a</name><value>b</value></property></configuration>";
    for (int length = 0; length < xml.length(); length++) {
      String cut = xml.substring(0, length);
      assertThatThrownBy(() -> parse(cut)).isInstanceOf(DamageException.class);
    }
  }

  @Test
  void randomDamageGivesAConfOrAReason() throws IOException {
    byte[] file = Files.readAllBytes(Recorded.confOf(Recorded.history("Avro-Json")));
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = file.clone();
      damaged[random.nextInt(round % 2 == 0 ? 80 : file.length)] = (byte) random.nextInt();
      try {
        ConfReader.read(new ByteArrayInputStream(damaged)).kept();
      } catch (DamageException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, ROUNDS - 1);
  }

  @Test
  void thePlainReaderAgreesWithTheParserOrStandsAside() throws IOException {
    Path recorded = Recorded.confOf(Recorded.histories().get(0));
    assertThat(PlainXml.read(Files.readAllBytes(recorded)).kept())
        .isEqualTo(ConfReader.parse(new ByteArrayInputStream(Files.readAllBytes(recorded))).kept());
    String odd =
        "<property><name>mapred.child.java.opts</name><value>-Xmx1g"
            + " -Xss=&lt;&#1;</value><final>true</final></property>\n";
    String sound =
        Files.readAllLines(recorded).stream()
            .filter(
                line -> line.contains("configuration>") || line.contains("<name>mapreduce.map.m"))
            .collect(Collectors.joining("\n"))
            .replaceFirst("\n", "\n" + odd);
    List<String> pieces =
        List.of(
            "",
            "<",
            ">",
            "&",
            "&amp;",
            "&amp;lt;",
            "&#0;",
            "&#13;",
            "&#x41;",
            "\n",
            "]]>",
            "\r",
            "\t",
            " ",
            "\0",
            "\177",
            "é",
            "<!--",
            "<!--</property>-->",
            "</property>",
            "<final>true</final>",
            odd);
    Random random = new Random(1);
    int read = 0;
    for (int round = 0; round < 10 * ROUNDS; round++) {
      int at = random.nextInt(sound.length() - 3);
      byte[] bytes =
          new StringBuilder(sound)
              .replace(at, at + random.nextInt(3), pieces.get(random.nextInt(pieces.size())))
              .toString()
              .getBytes(UTF_8);
      RawConf plain = PlainXml.read(bytes);
      if (plain != null) {
        RawConf parsed = ConfReader.parse(new ByteArrayInputStream(bytes));
        assertThat(plain.kept()).isEqualTo(parsed.kept());
        assertThat(plain.keys())
            .isEqualTo(parsed.keys())
            .allSatisfy(key -> assertThat(plain.get(key)).isEqualTo(parsed.get(key)));
        read++;
      }
    }
    assertThat(read).isBetween(ROUNDS / 2, 9 * ROUNDS);
  }
}
