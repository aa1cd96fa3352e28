package io.github.dataflowintent.annotations;

/** Whether a {@link CostOptimized} job uses Flexible Resource Scheduling. */
public enum FlexRs {
  /** On in batch, unless a launch passes {@code --flexRSGoal=SPEED_OPTIMIZED}; off in streaming. */
  AUTO,
  /** Always on. An error in streaming. */
  ON,
  /** Never on. */
  OFF
}
