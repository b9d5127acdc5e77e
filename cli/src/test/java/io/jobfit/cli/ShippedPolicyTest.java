package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.policy.Permission;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ShippedPolicyTest {
  @Test
  void itNamesEveryPermissionOfEveryEngine() throws IOException {
    assertThat(
            Files.readAllLines(Invocation.ROOT.resolve("conf/policy.yaml")).stream()
                .filter(line -> line.startsWith("# allow_"))
                .map(line -> line.substring(2, line.indexOf(':'))))
        .hasSameElementsAs(
            InstalledEngines.ALL.settings().permissions().stream().map(Permission::key).toList());
  }
}
