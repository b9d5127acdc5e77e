package io.jobfit.mapreduce;

import io.jobfit.core.engine.Engine;
import io.jobfit.core.testing.EngineContract;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.Recorded;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

class MapReduceEngineTest extends EngineContract<Run> {
  @Override
  protected Engine<Run> engine() {
    return MapReduceEngine.INSTANCE;
  }

  @Override
  protected Path logs() {
    return Recorded.FOLDER;
  }

  @Override
  protected void writeLogWithSecret(Path folder, String secret) throws IOException {
    writeLogWith(
        folder,
        Map.of(
            "fs.s3a.secret.key",
            secret,
            "mapreduce.map.java.opts",
            "-Xmx200m -Ddb.password=" + secret,
            "mapreduce.job.name",
            "load jdbc:mysql://db/x?password=" + secret,
            "mapreduce.input.fileinputformat.inputdir",
            "s3a://id:" + secret + "@bucket/in",
            "mapreduce.map.env",
            "TOKEN=" + secret));
  }

  @Override
  protected void writeLogWith(Path folder, Map<String, String> settings) throws IOException {
    Path history = Recorded.history("Avro-Json");
    Path conf = Recorded.confOf(history);
    String more =
        settings.entrySet().stream()
            .map(one -> HadoopSnippetFormat.XML.line(one.getKey(), one.getValue()))
            .collect(Collectors.joining());
    Files.copy(history, folder.resolve(history.getFileName()));
    Files.writeString(
        folder.resolve(conf.getFileName()),
        Files.readString(conf).replace("</configuration>", more + "</configuration>"));
  }

  @Override
  protected Run randomRun(Random random) {
    MadeUpRun made = new MadeUpRun();
    made.nodes = 1 + random.nextInt(12);
    made.maps = 1 + random.nextInt(100);
    made.reduces = random.nextInt(9);
    made.mapSeconds = 2 + random.nextInt(90);
    made.mapOutputBytes = (long) random.nextInt(300) << 20;
    made.physicalMb = 300 + random.nextInt(500);
    made.set("mapreduce.map.memory.mb", 1024 << random.nextInt(3));
    return made.build();
  }
}
