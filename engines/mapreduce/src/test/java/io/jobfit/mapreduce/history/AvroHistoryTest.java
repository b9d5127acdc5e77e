package io.jobfit.mapreduce.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.history.HistoryReader.History;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.Recorded;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated histories, and recorded ones that are damaged on purpose. */
class AvroHistoryTest {
  private static final int ROUNDS = Integer.getInteger("jobfit.fuzz.rounds", 300);
  private static final String HEADER = "Avro-Json\n{'type':'record'}\n";
  private static final String SUBMITTED =
      job("SUBMITTED", "'jobName':'n','userName':'u','submitTime':200");
  private static final String INITED =
      job("INITED", "'launchTime':100,'totalMaps':2,'totalReduces':1,'uberized':false");
  private static final String FINISHED = job("FINISHED", "'finishTime':900");

  private static String job(String type, String fields) {
    return "{'type':'JOB_%s','event':{'R':{'jobid':'job_1_1',%s}}}\n".formatted(type, fields);
  }

  private static String map(String type, String id, String fields) {
    return "{'type':'MAP_ATTEMPT_%s','event':{'R':{'attemptId':'attempt_1_1_m_%s',%s}}}\n"
        .formatted(type, id, fields);
  }

  private static String group(String name, String counts) {
    String list = counts.replaceAll("(\\w+)=(\\d+)", "{'name':'$1','displayName':'','value':$2}");
    return "{'name':'%s','displayName':'','counts':[%s]}".formatted(name, list);
  }

  private static History read(byte[] bytes) throws IOException {
    return HistoryReader.read(new ByteArrayInputStream(bytes));
  }

  private static History read(String text) throws IOException {
    return read(text.replace('\'', '"').getBytes(UTF_8));
  }

  private static JobLog whole(String events) throws IOException {
    History history = read(HEADER + events);
    assertThat(history.problem()).isNull();
    assertThat(history.jobs()).hasSize(1);
    return history.jobs().get(0);
  }

  @Test
  void commentsBlankLinesAndSpacesChangeNothing() throws IOException {
    String untidy =
        "\uFEFF<!-- a licence\n in prose -->\n\n"
            + HEADER
            + "\n  "
            + SUBMITTED
            + "# note\n"
            + INITED;
    assertThat(read((untidy + FINISHED).replace("\n", "\r\n")))
        .isEqualTo(read(HEADER + SUBMITTED + INITED + FINISHED));
  }

  @Test
  void launchMayComeBeforeSubmit() throws IOException {
    JobLog job = whole(INITED + SUBMITTED + FINISHED);
    assertThat(job).isEqualTo(whole(SUBMITTED + INITED + FINISHED));
    assertThat(job.launchMs()).isEqualTo(100);
    assertThat(job.submitMs()).isEqualTo(200);
  }

  @Test
  void lastEventOfAnAttemptWinsAndOddTimesAreNotTimed() throws IOException {
    JobLog job =
        whole(
            SUBMITTED
                + map("STARTED", "0_0", "'startTime':300,'trackerName':'Node1'")
                + map("FINISHED", "0_0", "'finishTime':400,'taskStatus':'SUCCESS'")
                + map("FAILED", "0_0", "'finishTime':500,'error':'Too many fetch failures'")
                + map("FINISHED", "0_1", "'finishTime':600,'hostname':'node1.example.com:8041'")
                + map("STARTED", "1_0", "'startTime':700,'trackerName':'node2'")
                + map("KILLED", "1_0", "'finishTime':650,'hostname':'UNKNOWN'")
                + FINISHED);
    assertThat(job.attempts())
        .map(a -> a.outcome() + " " + a.timed() + " " + a.host())
        .containsExactly(
            "FAILED true node1.example.com",
            "SUCCEEDED false node1.example.com",
            "KILLED false node2");
  }

  @Test
  void restartedApplicationMasterCarriesOnTheSameJob() throws IOException {
    String firstLife = SUBMITTED + INITED + job("ERROR", "'finishTime':150,'jobStatus':'ERROR'");
    String secondLife =
        "{'type':'AM_STARTED','event':{'R':{'startTime':160}}}\n"
            + SUBMITTED
            + INITED.replace("100", "170")
            + map("FINISHED", "0_1000", "'finishTime':400");
    assertThat(whole(firstLife + secondLife + FINISHED).status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(read(HEADER + firstLife + secondLife).problem()).contains("no terminal event");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FAILED | Error: Java heap space                                           | MEMORY | MEMORY
          FAILED | is running beyond physical memory limits. Killing container      | MEMORY | MEMORY
          FAILED | Container killed on request. Exit code is 137                    | MEMORY | MEMORY
          FAILED | FSError: java.io.IOException: No space left on device            | DISK   | DISK
          FAILED | NullPointerException. Container killed by the ApplicationMaster. Exit code is 137 | OTHER | OTHER
          KILLED | Speculation: attempt_1_1_m_0_1 succeeded first!                  | NONE   | OTHER
          KILLED | Container preempted by scheduler                                 | PREEMPTED | OTHER
          """)
  void diagnosticsGiveTheCauseAndAreDropped(String type, String error, Failure task, Failure cause)
      throws IOException {
    JobLog job =
        whole(
            SUBMITTED
                + map(type, "0_0", "'finishTime':5,'error':'" + error + "'")
                + job("FAILED", "'finishTime':9,'diagnostics':{'string':'Task failed'}"));
    assertThat(job.attempts()).map(Attempt::failure).containsExactly(task);
    assertThat(job.failure()).isEqualTo(cause);
    assertThat(job.toString()).doesNotContain(error);
  }

  @Test
  void ownCountersAreUnlimitedAndNeverPassForHadoops() throws IOException {
    String many =
        IntStream.range(0, 500).mapToObj(i -> "C" + i + "=1").collect(Collectors.joining(","));
    String counters =
        "{'name':'COUNTERS','groups':[%s,%s,%s]}"
            .formatted(
                group("mine", "MAP_INPUT_RECORDS=1," + many),
                group("org.apache.hadoop.mapreduce.TaskCounter", "MAP_INPUT_RECORDS=7"),
                group(
                    "FileSystemCounters", "HDFS_BYTES_READ=2,S3A_BYTES_READ=3,FILE_BYTES_READ=9"));
    JobLog job =
        whole(
            SUBMITTED
                + map("FINISHED", "0_0", "'counters':" + counters)
                + job("FINISHED", "'finishTime':9,'totalCounters':" + counters));
    assertThat(job.counters().total())
        .hasSize(505)
        .containsEntry("MAP_INPUT_RECORDS", 7L)
        .containsEntry("mine.MAP_INPUT_RECORDS", 1L);
    assertThat(job.attempts().get(0).counters().get(Counter.MAP_INPUT_RECORDS, -1)).isEqualTo(7);
    assertThat(job.attempts().get(0).counters().get(Counter.HDFS_BYTES_READ, -1)).isEqualTo(5);
  }

  @Test
  void damageInTheMiddleSpoilsOnlyItsOwnJob() throws IOException {
    String second = (SUBMITTED + FINISHED).replace("job_1_1", "job_1_2");
    History history = read(HEADER + SUBMITTED + "{'type':hunter2\n" + FINISHED + second);
    assertThat(history.jobs())
        .map(JobLog::status)
        .containsExactly(RunStatus.INCOMPLETE, RunStatus.SUCCEEDED);
    assertThat(history.problem()).contains("line 4").doesNotContain("hunter2");
  }

  @Test
  void binaryIsReadByTheFilesOwnSchema() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type":"record","name":"Event","fields":[
                 {"name":"type","type":{"type":"enum","name":"T","symbols":["JOB_KILLED","NEW_KIND"]}},
                 {"name":"event","type":["string",{"type":"record","name":"R","fields":[
                  {"name":"novel","type":{"type":"map","values":"double"}},
                  {"name":"finishTime","type":["null","long"]},{"name":"jobId","type":"string"}]}]}]}
                """);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(("Avro-Binary\n" + schema + "\n").getBytes(UTF_8));
    for (String type : new String[] {"NEW_KIND", "JOB_KILLED"}) {
      String json =
          "{'type':'%s','event':{'R':{'novel':{'a':1.5},'finishTime':{'long':7},'jobId':'job_200901011200_1'}}}"
              .formatted(type)
              .replace('\'', '"');
      Object event =
          new GenericDatumReader<>(schema)
              .read(null, DecoderFactory.get().jsonDecoder(schema, json));
      new GenericDatumWriter<>(schema)
          .write(event, EncoderFactory.get().directBinaryEncoder(file, null));
    }
    JobLog job = read(file.toByteArray()).jobs().get(0);
    assertThat(job.status()).isEqualTo(RunStatus.KILLED);
    assertThat(job.finishMs()).isEqualTo(7);
    assertThat(job.generation()).isEqualTo(Run.Generation.HADOOP_1);
  }

  private static History binary(String type, long... numbers) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(
        ("Avro-Binary\n{'type':'record','name':'E','fields':[{'name':'type','type':%s},"
                + "{'name':'event','type':'int'}]}\n")
            .formatted(type)
            .replace('\'', '"')
            .getBytes(UTF_8));
    for (long number : numbers) {
      EncoderFactory.get().directBinaryEncoder(file, null).writeLong(number);
    }
    return read(file.toByteArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'string'                                        | too large
          {'type':'map','values':'int'}                   | too large
          {'type':'array','items':'long'}                 | ends too soon
          {'type':'array','items':'null'}                 | not that of a job history
          {'type':'record','name':'Empty','fields':[]}    | not that of a job history
          {'type':'fixed','name':'F','size':2147483000}   | not that of a job history
          'bytes'                                         | not that of a job history
          ['null','E']                                    | levels of nesting
          ['null','int']                                  | does not follow
          """)
  void aLengthOfGigabytesIsNotAllocated(String type, String reason) throws IOException {
    assertThat(binary(type, 2_147_483_000, 2_147_483_000).problem()).contains(reason);
  }

  @Test
  void aSchemaThatDoublesAtEachLevelIsRefused() throws IOException {
    String type = "{'type':'enum','name':'R0','symbols':['A']}";
    for (int level = 1; level < 30; level++) {
      type =
          "{'type':'record','name':'R%d','fields':[{'name':'a','type':%s},{'name':'b','type':'R%d'}]}"
              .formatted(level, type, level - 1);
    }
    assertThat(binary(type, 0).problem()).contains("types in a schema");
  }

  @Test
  void joinedFilesOfBothEncodingsReadAsTheyDoAlone() throws IOException {
    byte[] binary = Files.readAllBytes(Recorded.history("Avro-Binary"));
    byte[] json = Files.readAllBytes(Recorded.history("Avro-Json"));
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.write(binary);
    both.write(json);
    assertThat(read(both.toByteArray()).jobs())
        .containsExactly(read(binary).jobs().get(0), read(json).jobs().get(0));
  }

  @Test
  void deepNestingAndEndlessTypesAreRefused() throws IOException {
    String deep = "'x':" + "[".repeat(5000) + "]".repeat(5000);
    assertThat(read(HEADER + job("INITED", deep) + FINISHED).problem()).isNotNull();
    assertThat(read("Avro-Binary\n{'type':'array','items':'null'}\n").problem()).contains("schema");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Avro-Binary", "Avro-Json"})
  void aTruncationIsAProblem(String header) throws IOException {
    byte[] file = Files.readAllBytes(Recorded.history(header));
    int end = file.length;
    while (header.equals("Avro-Json") && file[end - 1] == '\n') {
      end--;
    }
    int step = Math.max(1, end / ROUNDS);
    for (int length = header.length(); length < end; length += length < end - 2 * step ? step : 1) {
      History history = read(Arrays.copyOf(file, length));
      assertThat(history.problem()).isNotNull();
      assertThat(history.jobs()).allMatch(job -> job.status() == RunStatus.INCOMPLETE);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Avro-Binary", "Avro-Json"})
  void randomDamageGivesARunOrAReason(String header) throws IOException {
    byte[] file = Files.readAllBytes(Recorded.history(header));
    History sound = read(file);
    Random random = new Random(Long.getLong("jobfit.seed", 1));
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = file.clone();
      for (int i = 0; i <= round % 4; i++) {
        damaged[20 + random.nextInt(file.length - 20)] = (byte) random.nextInt();
      }
      History history = read(damaged);
      assertThat(history.problem() != null || !history.jobs().isEmpty()).isTrue();
    }
    assertThat(read(file)).isEqualTo(sound);
  }
}
