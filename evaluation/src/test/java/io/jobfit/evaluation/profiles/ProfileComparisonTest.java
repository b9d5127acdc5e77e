package io.jobfit.evaluation.profiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.TaskProfile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfileComparisonTest {
  private static JobProfile withCost(double nanos, Origin origin) {
    TaskProfile maps =
        new TaskProfile(
            "",
            1,
            1,
            Map.of(),
            Map.of(CostFactor.MAP_CPU_COST, new Field(nanos, origin)),
            Map.of(),
            Map.of(),
            Map.of());
    return new JobProfile("c", "job_1_1", "f", List.of(maps), null);
  }

  @Test
  void aComparisonCountsHalfAndDoubleAsEquallyWrong() {
    ProfileComparison comparison = new ProfileComparison();
    comparison.add(withCost(100, Origin.MEASURED), withCost(50, Origin.DERIVED));
    comparison.add(withCost(300, Origin.MEASURED), withCost(600, Origin.DERIVED));
    comparison.add(withCost(7, Origin.DERIVED), withCost(7, Origin.DERIVED));

    ProfileComparison.Row row = comparison.rows().get(0);
    assertThat(row.profiles()).isEqualTo(2);
    assertThat(row.measured()).isEqualTo(200);
    assertThat(row.ratio()).isCloseTo(1, within(1e-9));
    assertThat(row.factor()).isCloseTo(2, within(1e-9));
  }
}
