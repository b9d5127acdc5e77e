package io.jobfit.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JvmOptionsTest {
  @Test
  void theOptionsThatHive4AddsLeaveTheHeapFreeToChange() {
    String options =
        "-Xmx716m --add-opens=java.base/java.io=ALL-UNNAMED --add-opens"
            + " java.base/java.lang=ALL-UNNAMED";
    assertThat(JvmOptions.kept(options)).isEqualTo(options);
    assertThat(new JvmOptions(options).rewritable()).isTrue();
  }
}
