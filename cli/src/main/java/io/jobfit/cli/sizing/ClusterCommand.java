package io.jobfit.cli.sizing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.FileErrors;
import io.jobfit.store.security.KerberosLogin;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "cluster",
    description = "Print a cluster file for the nodes that a live ResourceManager has.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit cluster --resource-manager http://rm.example.org:8088 > cluster.yaml")
public final class ClusterCommand implements Runnable {
  private static final int TIMEOUT_MS = 20_000;
  private static final String PLAIN = "[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,99}";

  @Spec CommandSpec command;

  @Option(
      names = "--resource-manager",
      required = true,
      paramLabel = "URL",
      description = "The address of its web pages.")
  String address = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What to call the cluster. Default: ${DEFAULT-VALUE}.")
  String name = ClusterSpec.DEFAULT_NAME;

  @Option(
      names = "--node-type",
      paramLabel = "TYPE",
      description = "Such as m5.xlarge. YARN does not know it.")
  @Nullable String nodeType;

  private record Node(long memoryMb, long vcores) {}

  @Override
  public void run() {
    if (!name.matches(PLAIN) || (nodeType != null && !nodeType.matches(PLAIN))) {
      throw new ParameterException(
          command.commandLine(),
          "--name and --node-type take letters, digits, spaces, '.', '_' or '-'");
    }
    List<Node> nodes = nodes();
    PrintWriter out = command.commandLine().getOut();
    if (nodes.stream().distinct().count() > 1) {
      out.println("# The nodes differ in size, so these are their means.");
    }
    out.println("name: \"" + name + "\"");
    out.println("nodes: " + nodes.size());
    out.println(
        "memory_mb: "
            + Math.round(nodes.stream().mapToLong(Node::memoryMb).average().orElseThrow()));
    out.println(
        "vcores: " + Math.round(nodes.stream().mapToLong(Node::vcores).average().orElseThrow()));
    if (nodeType != null) {
      out.println("node_type: \"" + nodeType + "\"");
    }
    out.flush();
  }

  private List<Node> nodes() {
    List<Node> nodes = new ArrayList<>();
    for (JsonNode node : fetch().path("nodes").path("node")) {
      if (node.path("state").asText().equals("RUNNING")) {
        long memoryMb = total(node, "memory", "usedMemoryMB", "availMemoryMB");
        long vcores = total(node, "vCores", "usedVirtualCores", "availableVirtualCores");
        nodes.add(new Node(memoryMb, Math.max(1, vcores)));
      }
    }
    if (nodes.isEmpty()) {
      throw new BadInputException(
          address + " lists no running node. Is it the active ResourceManager?");
    }
    return nodes;
  }

  /** Hadoop 2 gives no total, but what is used and what is free. */
  private static long total(JsonNode node, String resource, String used, String free) {
    long sum = node.path(used).asLong() + node.path(free).asLong();
    return node.path("totalResource").path(resource).asLong(sum);
  }

  private JsonNode fetch() {
    String base = address.matches("(?i)https?://.*") ? address : "http://" + address;
    String url = base.replaceFirst("(/cluster(/.*)?|/)$", "") + "/ws/v1/cluster/nodes";
    try {
      return KerberosLogin.runAs(() -> read(URI.create(url).toURL()));
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "%s %s. Give the ResourceManager's web address, which is usually on port 8088."
              .formatted(url, FileErrors.describe(e)),
          e);
    }
  }

  /** Java answers a demand for Kerberos by itself, also after a standby's redirection. */
  private static JsonNode read(URL url) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.openConnection();
    connection.setConnectTimeout(TIMEOUT_MS);
    connection.setReadTimeout(TIMEOUT_MS);
    connection.setRequestProperty("Accept", "application/json");
    int status = connection.getResponseCode();
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        && String.valueOf(connection.getHeaderField("WWW-Authenticate")).startsWith("Negotiate")) {
      throw new BadInputException(
          "%s demands a login. %s"
              .formatted(
                  url,
                  KerberosLogin.whyRefused(
                      "the KDC must know HTTP/%s, so give the host's full name."
                          .formatted(connection.getURL().getHost()))));
    }
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      throw new BadInputException(
          "%s refuses this user: HTTP %d, %s."
              .formatted(url, status, connection.getResponseMessage()));
    }
    try (InputStream in = connection.getInputStream()) {
      return new ObjectMapper().readTree(in);
    }
  }
}
