package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.testbed.cluster.IdleResourceManager;
import io.jobfit.testbed.cluster.NodeSize;
import java.nio.file.Path;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LiveClusterFileIT {
  @TempDir Path folder;

  @Test
  void aLiveResourceManagerGivesTheClustersFile() throws Exception {
    try (IdleResourceManager manager =
        new IdleResourceManager(
            new YarnConfiguration(), new NodeSize(8192, 4), new NodeSize(16384, 8))) {
      String file = Loop.jobfit(folder, "cluster", "--resource-manager", manager.webAddress());

      assertThat(file.lines()).contains("nodes: 2", "memory_mb: 12288", "vcores: 6");
    }
  }
}
