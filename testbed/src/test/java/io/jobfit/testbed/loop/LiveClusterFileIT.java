package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * With a ResourceManager alone: in one JVM, only the daemon that started last serves its web API.
 */
@Timeout(120)
class LiveClusterFileIT {
  @TempDir Path folder;

  @Test
  void aLiveResourceManagerGivesTheClustersFile() throws Exception {
    YarnConfiguration conf = new YarnConfiguration();
    conf.setBoolean(YarnConfiguration.IS_MINI_YARN_CLUSTER, true);
    for (String service : List.of("", "admin.", "scheduler.", "resource-tracker.", "webapp.")) {
      conf.set("yarn.resourcemanager." + service + "address", "localhost:0");
    }
    try (ResourceManager manager = new ResourceManager()) {
      manager.init(conf);
      manager.start();
      register(manager, 1, Resource.newInstance(8192, 4));
      register(manager, 2, Resource.newInstance(16384, 8));
      while (manager.getResourceScheduler().getNumClusterNodes() < 2) {
        Thread.sleep(20);
      }

      String file =
          Loop.jobfit(
              folder,
              "cluster",
              "--resource-manager",
              manager.getConfig().get(YarnConfiguration.RM_WEBAPP_ADDRESS));

      assertThat(file.lines()).contains("nodes: 2", "memory_mb: 12288", "vcores: 6");
    }
  }

  private static void register(ResourceManager manager, int port, Resource size) throws Exception {
    NodeId node = NodeId.newInstance("localhost", port);
    RegisterNodeManagerRequest request =
        RegisterNodeManagerRequest.newInstance(node, 0, size, "3.4.2", List.of(), List.of());
    request.setNodeStatus(
        NodeStatus.newInstance(
            node,
            0,
            List.of(),
            List.of(),
            NodeHealthStatus.newInstance(true, "", 0),
            null,
            null,
            null));
    manager.getResourceTrackerService().registerNodeManager(request);
  }
}
