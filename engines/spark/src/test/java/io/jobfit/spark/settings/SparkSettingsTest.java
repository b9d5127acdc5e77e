package io.jobfit.spark.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Spark's documentation. */
class SparkSettingsTest {
  private static SparkSettings of(String version, Map<String, String> values) {
    return new SparkSettings(version, true, values, Map.of());
  }

  @ParameterizedTest
  @CsvSource({
    "MB,4g,4096",
    "MB,2048,2048",
    "MB,1TB,1048576",
    "MB,524288k,512",
    "BYTES,64MB,67108864",
    "BYTES,100,100",
    "SECONDS,2min,120",
    "FLAG,TRUE,1"
  })
  void valuesAreReadAsSparkReadsThem(Unit unit, String text, double value) {
    assertThat(unit.parse(text)).hasValue(value);
    assertThat(unit.parse(unit.format(value))).hasValue(value);
  }

  @Test
  void aValueThatSparkRejectsIsRefusedWithItsKey() {
    assertThatThrownBy(() -> SparkSetting.EXECUTOR_MEMORY.check("spark.executor.memory", "1.5g"))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "spark.executor.memory must be a whole size such as 512m or 4g, but is \"1.5g\".");
    assertThatThrownBy(() -> SparkSetting.EXECUTOR_MEMORY.check("spark.executor.memory", "4"))
        .hasMessageContaining("at least 450m");
    assertThatThrownBy(() -> SparkSetting.MEMORY_FRACTION.check("spark.memory.fraction", "60"))
        .hasMessageContaining("from 0 to 1");
  }

  @Test
  void aContainerIsHeapOverheadOffHeapAndPython() {
    SparkSettings plain = of("3.5.1", Map.of());
    assertThat(plain.executorContainerMb()).isEqualTo(1024 + 384);
    assertThat(plain.with(Map.of("spark.driver.memory", "10g")).driverContainerMb())
        .isEqualTo(10240 + 1024);
    assertThat(
            plain
                .with(
                    Map.of(
                        "spark.executor.memory",
                        "10g",
                        "spark.executor.memoryOverheadFactor",
                        "0.25",
                        "spark.memory.offHeap.enabled",
                        "true",
                        "spark.memory.offHeap.size",
                        "2g",
                        "spark.executor.pyspark.memory",
                        "512m"))
                .executorContainerMb())
        .isEqualTo(10240 + 2560 + 2048 + 512);
    assertThat(
            of("1.6.2", Map.of("spark.yarn.executor.memoryOverhead", "900")).executorContainerMb())
        .isEqualTo(1024 + 900);
  }

  @Test
  void defaultsFollowTheVersionAndEqualTheSameValueSet() {
    assertThat(of("3.1.3", Map.of()).isOn(SparkSetting.ADAPTIVE)).isFalse();
    assertThat(of("3.2.0", Map.of()).isOn(SparkSetting.ADAPTIVE)).isTrue();
    assertThat(
            of("3.5.1", Map.of())
                .isLike(
                    of(
                        "3.5.1",
                        Map.of(
                            "spark.executor.memory",
                            "1024m",
                            "spark.jobfit.recommendation",
                            "v2"))))
        .isTrue();
  }
}
