package io.jobfit.publish.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+A1",
        "-A1+B1",
        "@SUM(A1)",
        " =1",
        "\tx",
        "-2+3",
        "-Xmx1+SUM(A1)",
        "-Dx|y!A0"
      })
  void aCellThatASpreadsheetWouldRunStaysText(String cell) {
    assertThat(Csv.cell(cell)).isEqualTo("'" + cell);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-1",
        "-0.5",
        "1e-3",
        "-Xmx400m",
        "-server -Xmx1g -XX:+UseG1GC -Da=<redacted>",
        "-Djava.net.preferIPv4Stack=true -Xmx200m",
        "a=b",
        ""
      })
  void numbersAndJvmOptionsStayExactlyAsTheyAre(String cell) {
    assertThat(Csv.cell(cell)).isEqualTo(cell);
  }

  @Test
  void realsHaveNoExponent() {
    assertThat(Csv.cell(2.5e9)).isEqualTo("2500000000");
  }
}
