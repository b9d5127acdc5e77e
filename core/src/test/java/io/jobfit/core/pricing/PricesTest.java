package io.jobfit.core.pricing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
  private static final NodeType M5 = NodeCatalogue.builtIn().find("m5.xlarge").orElseThrow();
  private static final String SPOT =
      """
      {"SpotPriceHistory": [
        {"AvailabilityZone": "a", "InstanceType": "m5.xlarge", "ProductDescription": "Linux/UNIX",
         "SpotPrice": "0.10", "Timestamp": "2026-07-01T12:00:00+00:00"},
        {"AvailabilityZone": "a", "InstanceType": "m5.xlarge", "ProductDescription": "Windows",
         "SpotPrice": "9", "Timestamp": "2026-07-01T01:00:00+00:00"},
        {"AvailabilityZone": "a", "InstanceType": "m5.xlarge", "ProductDescription": "Linux/UNIX",
         "SpotPrice": "0.04", "Timestamp": "2026-07-01T00:00:00.000Z"}]}
      """;

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static Prices spotFrom(Double hour) throws IOException {
    return new Prices(
        false,
        null,
        SpotFile.read("spot.json", bytes(SPOT), null),
        hour,
        0,
        0,
        Prices.Master.NONE,
        0);
  }

  @Test
  void secondsAreBilledAfterTheFirstMinute() {
    assertThat(Prices.ON_DEMAND.bill(M5, 10, 1800).usd()).isCloseTo(0.96, within(1e-9));
    assertThat(Prices.ON_DEMAND.bill(M5, 10, 5).usd()).isCloseTo(1.92 / 60, within(1e-9));
  }

  @Test
  void thePapersSixNodesPayForEveryStartedHour() {
    Prices hourly = new Prices(true, null, null, null, 0, 0, Prices.Master.NONE, 0);
    NodeType large = NodeCatalogue.builtIn().find("m1.large").orElseThrow();
    assertThat(hourly.bill(large, 6, 3600).usd()).isCloseTo(0.34 * 6, within(1e-9));
    assertThat(hourly.bill(large, 6, 3601).usd()).isCloseTo(0.34 * 6 * 2, within(1e-9));
  }

  @Test
  void theMasterPaysTheSurchargeAndItsDiskToo() {
    Prices prices =
        new Prices(false, null, null, null, 0.25, 0.01, new Prices.Master(true, null), 0);
    assertThat(prices.bill(M5, 3, 3600).usd()).isCloseTo(4 * (0.192 * 1.25 + 0.01), within(1e-9));
  }

  @Test
  void spotPricesFollowTheHoursThatARunSpans() throws IOException {
    assertThat(spotFrom(11.5).bill(M5, 1, 3600).usd()).isCloseTo(0.07, within(1e-9));
    assertThat(spotFrom(23.0).bill(M5, 1, 26 * 3600).usd())
        .isCloseTo(12 * 0.14 + 0.14, within(1e-9));
    Prices.Bill cheapest = spotFrom(null).bill(M5, 1, 12 * 3600);
    assertThat(cheapest.startHour()).isZero();
    assertThat(cheapest.usd()).isCloseTo(0.48, within(1e-9));
  }

  @Test
  void aWrongSpotFileIsRefusedWithItsLine() {
    assertThatThrownBy(() -> SpotFile.read("s.json", bytes(SPOT.replace("0.04", "4 cents")), null))
        .hasMessageStartingWith("s.json:6: spotprice must be a number");
    assertThatThrownBy(() -> SpotFile.read("s.json", bytes("SPOTPRICEHISTORY a m5"), null))
        .hasMessageContainingAll("s.json:1:", "--output json");
    assertThatThrownBy(() -> SpotFile.read("s.json", bytes(SPOT), "b"))
        .hasMessageContaining("Did you mean a?");
  }

  @Test
  void aCatalogueFromAEuropeanSpreadsheetReadsAsThePlainOne() throws IOException {
    NodeCatalogue plain =
        NodeCatalogue.read(
            "c.csv", bytes("instance,vcpus,ram_gib,usd_per_hour\nbig,8,30.5,0.25\n"));
    NodeCatalogue saved =
        NodeCatalogue.read(
            "c.csv",
            bytes(
                "\ufeffOur nodes;;;\r\n\r\n"
                    + "Node type;vCPUs;RAM GiB;USD per hour\r\n"
                    + ";;;\r\n"
                    + "Big;8;30,5;0,25\r\n"));
    assertThat(saved).isEqualTo(plain);
    assertThat(plain.types().get(0).memoryForTasksMb()).isEqualTo(23424);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          instance,vcpus,ram_gb,usd_per_hour/a,1,1,1         | c.csv:1: the header lacks ram_gib. Is "ram_gb" meant
          instance,vcpus,ram_gib,usd_per_hour//a,1,1,$1      | c.csv:3: usd_per_hour must be a number
          instance,vcpus,ram_gib,usd_per_hour/a,1,1,0,25     | c.csv:2: the row has 5 cells
          instance,vcpus,ram_gib,usd_per_hour/a,1,1,1/A,2,2,2 | c.csv:3: a is listed twice
          """)
  void aWrongCatalogueIsRefusedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> NodeCatalogue.read("c.csv", bytes(text.replace('/', '\n'))))
        .hasMessageStartingWith(message);
  }

  @Test
  void aStarLeavesOutThePapersRetiredTypes() {
    assertThat(NodeCatalogue.builtIn().matching("*"))
        .extracting(NodeType::name)
        .contains("r4.large", "c8g.xlarge")
        .doesNotContain("m1.large");
    assertThat(NodeCatalogue.builtIn().matching("?1.*")).isEmpty();
    assertThat(NodeCatalogue.builtIn().matching("c1.*")).hasSize(2);
  }
}
