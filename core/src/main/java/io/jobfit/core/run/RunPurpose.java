package io.jobfit.core.run;

import io.jobfit.contract.Stamps;
import org.jspecify.annotations.Nullable;

/** Why a job was run. Only {@code PRODUCTION} runs count as a family's history. */
public enum RunPurpose {
  PRODUCTION,
  SAMPLE,
  BENCHMARK;

  /** From the value of {@link Stamps#PURPOSE}. */
  public static RunPurpose ofStamp(@Nullable String stamp) {
    return Stamps.SAMPLE.equalsIgnoreCase(stamp)
        ? SAMPLE
        : Stamps.BENCHMARK.equalsIgnoreCase(stamp) ? BENCHMARK : PRODUCTION;
  }
}
