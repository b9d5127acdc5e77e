package io.jobfit.core.run;

/** Why a job was run. Only {@code PRODUCTION} runs count as a family's history. */
public enum RunPurpose {
  PRODUCTION,
  SAMPLE,
  BENCHMARK
}
