package io.jobfit.testbed.production;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SeaweedFS on loopback, with one bucket, behind a relay that notes each request. */
final class S3Server implements AutoCloseable {
  static final String BUCKET = "jobfit-test";
  static final String KEY = "PLANTEDKEYID";
  static final String SECRET = "planted-secret-4f1c";

  private static final Pattern REQUEST =
      Pattern.compile("(?:GET|HEAD|PUT|POST|DELETE) /\\S*(?= HTTP/1)");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final ServerSocket relay = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Map<String, Integer> ports = new HashMap<>();
  private final Installed.Running weed;

  S3Server(String program, Path folder) throws Exception {
    Path users =
        Files.writeString(
            folder.resolve("users.json"),
            """
            {"identities": [{"name": "jobfit", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
            """
                .formatted(KEY, SECRET));
    List<Object> command =
        new ArrayList<>(
            List.of(
                program,
                "server",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-dir=" + folder,
                "-master.volumeSizeLimitMB=64",
                "-volume.max=30",
                "-volume.minFreeSpace=0",
                "-filer",
                "-filer.localSocket=" + folder.resolve("f"),
                "-s3",
                "-s3.localSocket=" + folder.resolve("s"),
                "-s3.port.iceberg=0",
                "-s3.config=" + users));
    for (String part : List.of("master", "volume", "filer", "s3")) {
      for (String port : List.of(part + ".port", part + ".port.grpc")) {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
          ports.put(port, free.getLocalPort());
          command.add("-%s=%d".formatted(port, free.getLocalPort()));
        }
      }
    }
    weed = Installed.start(Map.of(), command.toArray());
    inBackground(
        () -> {
          while (!relay.isClosed()) {
            Socket client = relay.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), ports.get("s3.port"));
            inBackground(() -> pass(client, server, requests::add));
            inBackground(() -> pass(server, client, answer -> {}));
          }
        });
  }

  void awaitStart() throws Exception {
    weed.awaitLog("Start Seaweed S3 API Server");
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // The other end has gone.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private static void pass(Socket from, Socket to, Consumer<String> seen) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        Matcher request =
            REQUEST.matcher(new String(buffer, 0, count, StandardCharsets.ISO_8859_1));
        if (request.lookingAt()) {
          seen.accept(request.group().replace("%2F", "/"));
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  /** With these, the SDK asks no other host for a region or for credentials. */
  Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint", "http://127.0.0.1:" + relay.getLocalPort(),
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.aws.credentials.provider",
            "software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider");
  }

  /** The method and address of each request since the last call. */
  List<String> takeRequests() {
    List<String> taken = List.copyOf(requests);
    requests.clear();
    return taken;
  }

  /** Through SeaweedFS's own interface, which takes no signature. */
  void put(String key, byte[] content) throws Exception {
    send(request(key).PUT(HttpRequest.BodyPublishers.ofByteArray(content)));
  }

  String get(String key) throws Exception {
    return send(request(key));
  }

  private HttpRequest.Builder request(String key) {
    return HttpRequest.newBuilder(
            URI.create(
                "http://127.0.0.1:%d/buckets/%s/%s"
                    .formatted(ports.get("filer.port"), BUCKET, key.replace("%", "%25"))))
        .timeout(Duration.ofMinutes(1));
  }

  private String send(HttpRequest.Builder request) throws Exception {
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isLessThan(300);
    return response.body();
  }

  @Override
  public void close() throws IOException {
    weed.process().destroyForcibly().onExit().join();
    relay.close();
  }
}
