package io.jobfit.tez;

import io.jobfit.core.engine.Engine;
import io.jobfit.core.testing.EngineContract;
import io.jobfit.tez.run.TezRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class TezEngineTest extends EngineContract<TezRun> {
  @TempDir Path recorded;

  @BeforeEach
  void unpack() throws IOException {
    for (var file : Histories.recorded("protobuf").entrySet()) {
      Files.createDirectories(recorded.resolve(file.getKey()).getParent());
      Files.write(recorded.resolve(file.getKey()), file.getValue());
    }
  }

  @Override
  protected Engine<TezRun> engine() {
    return TezEngine.INSTANCE;
  }

  @Override
  protected Path logs() {
    return recorded;
  }

  @Override
  protected void writeLogWithSecret(Path folder, String secret) throws IOException {
    Map<String, String> settings =
        Map.of(
            "javax.jdo.option.ConnectionPassword",
            secret,
            "hive.tez.java.opts",
            "-Xmx1g -Dkey=" + secret,
            "tez.task.launch.cmd-opts",
            secret,
            "tez.queue.name",
            "token=" + secret);
    MadeUpSession session =
        new MadeUpSession(settings)
            .dag("SELECT * FROM sales WHERE key = '" + secret + "'", settings);
    session.diagnostics = "java.io.IOException: " + secret;
    Files.write(folder.resolve(MadeUpSession.FILE), session.dag().end());
  }

  @Override
  protected void writeLogWith(Path folder, Map<String, String> settings) throws IOException {
    Files.write(
        folder.resolve(MadeUpSession.FILE),
        new MadeUpSession(Map.of()).dag(MadeUpSession.QUERY, settings).end());
  }

  @Override
  protected TezRun randomRun(Random random) {
    int gb = 2 + random.nextInt(14);
    MadeUpSession session = new MadeUpSession(Map.of());
    session.heapMb = 200 + random.nextInt(1300);
    session.maps = 1 + random.nextInt(30);
    return session
        .dag(
            MadeUpSession.QUERY,
            Map.of(
                "hive.tez.container.size",
                "" + gb * 1024,
                "hive.tez.java.opts",
                random.nextBoolean() ? "" : "-server -Xmx" + gb * 800 + "m",
                "tez.runtime.io.sort.mb",
                "" + (50 + random.nextInt(1000)),
                "hive.auto.convert.join.noconditionaltask.size",
                "" + random.nextInt(1 << 30)))
        .runs()
        .get(0);
  }
}
