package io.jobfit.testbed.production;

import static io.jobfit.testbed.production.Installed.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A newcomer with the archive, and two clusters whose logs are in S3. */
class ObjectStoreIT {
  private static final String EMR = "logs/j-2AXXXXXXGAPLF/";
  private static final String BUCKET = "/" + S3Server.BUCKET;
  private static final String OUT = "s3:/" + BUCKET + "/published";

  @TempDir Path temp;
  private S3Server s3;
  private Path state;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void fromTheConnectorToAReportItsReadersAndABackup() throws Exception {
    String weed = System.getenv("JOBFIT_TEST_WEED");
    assumeTrue(weed != null, "JOBFIT_TEST_WEED does not name SeaweedFS's program");
    try (S3Server server = new S3Server(weed, temp)) {
      s3 = server;
      install();
      upload();
      String folder = night();
      questionsAndTheTuner(folder);
      backup();
    }
  }

  private void install() throws Exception {
    state = Installed.openFolder("state with S3");
    Configuration site = new Configuration(false);
    s3.settings().forEach(site::set);
    site.set("fs.s3.impl", "com.amazon.ws.emr.hadoop.fs.EmrFileSystem");
    site.set("fs.s3a.buffer.dir", state.resolve("buffers").toString());
    try (OutputStream out = Files.newOutputStream(state.resolve("core-site.xml"))) {
      site.writeXml(out);
    }
    environment.putAll(
        Map.of(
            "JOBFIT_CLASSPATH",
            state.toString(),
            "JOBFIT_CONNECTORS",
            state.resolve("connectors").toString(),
            "AWS_EC2_METADATA_DISABLED",
            "true",
            "AWS_ACCESS_KEY_ID",
            S3Server.KEY,
            "AWS_SECRET_ACCESS_KEY",
            S3Server.SECRET));
    Installed.start(
            environment,
            Installed.home().resolve("bin/jobfit"),
            "connector",
            "s3",
            "--repository",
            System.getProperty("localRepository"))
        .printed();
  }

  /** The real sample, laid out and gzipped as EMR does it. */
  private void upload() throws Exception {
    s3.awaitStart();
    Path sample = Installed.sample().getParent();
    for (File file : FileUtils.listFiles(sample.toFile(), null, true)) {
      String name = sample.relativize(file.toPath()).toString();
      if (name.startsWith("spark-events")) {
        s3.put(name, Files.readAllBytes(file.toPath()));
      } else {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
          Files.copy(file.toPath(), out);
        }
        s3.put(EMR + "hadoop-mapreduce/history/" + name + ".gz", packed.toByteArray());
      }
    }
    for (int i = 0; i < 20; i++) {
      s3.put(EMR + "containers/application_1_" + i + "/container_1/syslog.gz", new byte[1]);
      s3.put("spark-events/" + i + "/log_tmp", new byte[1]);
    }
    // What a night left that was killed as it published.
    s3.put("published/2020-01-01T000000Z/snapshot/jobfit-files", new byte[0]);
    s3.put("published/2020-01-01T000000Z/tuner/header", new byte[1]);
    Files.writeString(
        state.resolve("clusters.yaml"),
        """
        clusters:
          - name: emr
            history: s3:/%1$s/logs
            node_type: m5.xlarge
          - name: spark
            history: s3a:/%1$s/spark-events
        """
            .formatted(BUCKET));
  }

  /** Returns the published folder's key. */
  private String night() throws Exception {
    String options =
        " --cluster clusters.yaml --store store --keep-published 2 --format json --out " + OUT;
    assertThat(jobfit(0, "doctor" + options)).contains("logs of mapreduce", "logs of spark");
    environment.put("AWS_SECRET_ACCESS_KEY", S3Server.SECRET + "-mistyped");
    assertThat(jobfit(1, "doctor --verbose" + options))
        .contains("permission denied", "Hadoop needs credentials");
    environment.put("AWS_SECRET_ACCESS_KEY", S3Server.SECRET);
    assertThat(state.resolve("store")).doesNotExist();

    s3.takeRequests();
    JsonNode night = JSON.readTree(jobfit(0, "nightly --strict --verbose" + options));
    assertThat(night.at("/files/ingested").asInt()).isEqualTo(31);
    assertThat(night.get("published_folders_deleted").asInt()).isOne();
    List<String> requests = s3.takeRequests();
    assertThat(requests)
        .noneMatch(
            request -> request.contains("containers") || request.matches(".*spark-events/\\d.*"));
    String folder = "published/" + s3.get("published/LATEST").strip();
    List<String> puts =
        requests.stream()
            .filter(
                request ->
                    (request.startsWith("PUT") && request.contains(folder))
                        || request.matches("(PUT|POST|DELETE).*LATEST.*"))
            .toList();
    assertThat(puts)
        .containsOnlyOnce("PUT " + BUCKET + "/published/LATEST")
        .endsWith(
            "PUT " + BUCKET + "/" + folder + "/snapshot/manifest",
            "PUT " + BUCKET + "/published/LATEST");
    assertThat(s3.get(folder + "/report.html"))
        .contains("</html>")
        .doesNotContain(S3Server.KEY, S3Server.SECRET);
    assertThat(JSON.readTree(s3.get(folder + "/families.json")).findValuesAsText("cluster"))
        .containsOnly("emr", "spark");
    return folder;
  }

  private void questionsAndTheTuner(String folder) throws Exception {
    assertThat(jobfit(0, "tune --job sessionize --cluster emr --from " + OUT))
        .contains("mapreduce.task.io.sort.mb");

    // A Spark of jobfit's own Hadoop, with the connector where EMR has its own.
    Path spark = Files.createDirectories(temp.resolve("spark/bin")).getParent();
    Files.writeString(spark.resolve("bin/spark-submit"), "#!/bin/sh\necho \"$@\"\n")
        .toFile()
        .setExecutable(true);
    Files.writeString(
        Files.createDirectory(spark.resolve("conf")).resolve("spark-defaults.conf"),
        """
        spark.driver.extraClassPath %s/*:%s/connectors/*
        spark.jobfit.tuner.advice s3a:/%s/published
        spark.jobfit.tuner.cluster spark
        """
            .formatted(Installed.home().resolve("lib"), state, BUCKET));
    Map<String, String> submitting = new HashMap<>(environment);
    submitting.putAll(Map.of("SPARK_HOME", spark.toString(), "HADOOP_CONF_DIR", state.toString()));
    s3.takeRequests();
    Installed.Running submit =
        Installed.start(submitting, Installed.home().resolve("bin/jobfit-spark-submit"), "new.py");
    submit.printed();
    assertThat(submit.log()).contains("there is no advice for its command yet");
    assertThat(s3.takeRequests())
        .anyMatch(request -> request.startsWith("GET " + BUCKET + "/" + folder + "/tuner/advice-"));
  }

  private void backup() throws Exception {
    String place = "s3:/" + BUCKET + "/backups/first";
    String saved = jobfit(0, "backup --store store --to " + place);
    assertThat(jobfit(0, "restore --store restored --from " + place))
        .isEqualTo(saved)
        .matches("Copied [1-9].*\\s");
  }

  private String jobfit(int code, String arguments) throws Exception {
    List<Object> command = Installed.asOrdinaryUser(state);
    environment.forEach((name, value) -> command.add(name + "=" + value));
    command.add(Installed.home().resolve("bin/jobfit"));
    command.addAll(List.of(arguments.split(" ", -1)));
    Installed.Running running = Installed.start(Map.of(), command.toArray());
    int exit = running.exit();
    String printed = Files.readString(running.out());
    assertThat(exit).as(printed + running.log()).isEqualTo(code);
    assertThat(printed + running.log()).doesNotContain(S3Server.KEY, S3Server.SECRET);
    return printed;
  }
}
