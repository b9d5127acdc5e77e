package io.jobfit.spark.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.jobfit.core.testing.Fuzzer;
import io.jobfit.spark.testing.Logs;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TaskEndScannerTest {
  /** Returns whether the scanner took the line. */
  private static boolean agrees(TaskEndScanner scanner, byte[] line) throws IOException {
    TaskEnd scanned = scanner.read(line, 0, line.length);
    if (scanned != null) {
      try (JsonParser json = new JsonFactory().createParser(line)) {
        json.nextToken();
        TaskEnd parsed = TaskEnd.read(json);
        assertThat(json.nextToken()).isNull();
        assertThat(fields(scanned)).isEqualTo(fields(parsed));
      }
    }
    return scanned != null;
  }

  private static List<Object> fields(TaskEnd task) {
    return List.of(
        task.stage,
        task.stageAttempt,
        task.index,
        task.executor,
        task.host,
        task.speculative,
        task.reason.texts(),
        task.blocks,
        task.launchMs,
        task.heapBytes,
        task.storageBytes,
        task.rssBytes,
        task.metrics());
  }

  @Test
  void itTakesNearlyAllRealTasksAndReadsThemAsTheParserDoes() throws IOException {
    int taken = 0;
    int all = 0;
    for (byte[] log : Logs.samples().values()) {
      TaskEndScanner scanner = new TaskEndScanner();
      for (String line :
          new String(log, ISO_8859_1)
              .lines()
              .filter(
                  one -> one.startsWith("{\"Event\":\"SparkListenerTaskEnd\"") && one.endsWith("}"))
              .toList()) {
        all++;
        taken += agrees(scanner, line.getBytes(ISO_8859_1)) ? 1 : 0;
      }
    }
    assertThat(taken).isGreaterThan(all * 9 / 10);
  }

  @Test
  void itTakesNoDamagedLineThatTheParserWouldRefuseOrReadOtherwise() throws IOException {
    byte[] sound =
        ("{'Stage ID':1,'Task End Reason':{'Reason':'Success'},'Task Info':{'Index':2,'Launch"
                + " Time':50,'Executor ID':'7','Speculative':true,'Finish"
                + " Time':90},'Task Metrics':{'Input Metrics':{'Bytes"
                + " Read':8},'Updated Blocks':[{'Block ID':'rdd_1_2','Status':{'Memory"
                + " Size':5}},{'Block ID':'rdd_1_3','Status':{'Memory Size':0}}]}}")
            .replace('\'', '"')
            .getBytes(UTF_8);
    assertThat(agrees(new TaskEndScanner(), sound)).isTrue();
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      agrees(new TaskEndScanner(), Fuzzer.damaged(sound, random));
    }
  }
}
