package io.jobfit.testbed.cluster;

import java.util.List;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * A ResourceManager whose nodes are only registered: in one JVM, only the daemon that started last
 * serves its web API.
 */
public final class IdleResourceManager implements AutoCloseable {
  private final ResourceManager manager = new ResourceManager();

  public IdleResourceManager(YarnConfiguration conf, NodeSize... nodes) throws Exception {
    conf.setBoolean(YarnConfiguration.IS_MINI_YARN_CLUSTER, true);
    for (String service : List.of("", "admin.", "scheduler.", "resource-tracker.", "webapp.")) {
      conf.set("yarn.resourcemanager." + service + "address", "localhost:0");
    }
    manager.init(conf);
    manager.start();
    for (int i = 0; i < nodes.length; i++) {
      register(i + 1, Resource.newInstance(nodes[i].memoryMb(), nodes[i].vcores()));
    }
    while (manager.getResourceScheduler().getNumClusterNodes() < nodes.length) {
      Thread.sleep(20);
    }
  }

  public String webAddress() {
    return manager.getConfig().get(YarnConfiguration.RM_WEBAPP_ADDRESS);
  }

  private void register(int port, Resource size) throws Exception {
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

  @Override
  public void close() {
    manager.stop();
  }
}
