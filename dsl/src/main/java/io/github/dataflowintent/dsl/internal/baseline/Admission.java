package io.github.dataflowintent.dsl.internal.baseline;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Duration;
import org.apache.beam.runners.dataflow.DataflowClient;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Whether Dataflow has taken a job that was submitted. It checks an update only after it has
 * answered the request.
 */
enum Admission {
  ADMITTED,
  REFUSED,
  /** It is an update, and was still being checked when the wait ended. */
  UNDECIDED,
  /** Its state cannot be read. */
  UNKNOWN;

  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);
  private static final int MOST_FAILED_LOOKS = 5;

  /** Looks at a new job once. For an update, it waits until the job has started or failed. */
  static Admission of(String jobId, PipelineOptions options, boolean update) {
    DataflowClient client = DataflowClient.create(options.as(DataflowPipelineOptions.class));
    if (!update) {
      return look(client, jobId) == REFUSED ? REFUSED : ADMITTED;
    }
    long start = System.nanoTime();
    int failedLooks = 0;
    try {
      while (System.nanoTime() - start < LONGEST_WAIT.toNanos()) {
        Admission seen = look(client, jobId);
        failedLooks = seen == UNKNOWN ? failedLooks + 1 : 0;
        if (seen == ADMITTED || seen == REFUSED || failedLooks == MOST_FAILED_LOOKS) {
          return seen;
        }
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return UNDECIDED;
  }

  /** Asks the service, because Beam's own state calls a pending job running. */
  private static Admission look(DataflowClient client, String jobId) {
    try {
      return switch (requireNonNullElse(
          client.getJob(jobId).getCurrentState(), "JOB_STATE_UNKNOWN")) {
        case "JOB_STATE_UNKNOWN" -> UNKNOWN;
        case "JOB_STATE_RUNNING",
            "JOB_STATE_DONE",
            "JOB_STATE_UPDATED",
            "JOB_STATE_DRAINING",
            "JOB_STATE_DRAINED" ->
            ADMITTED;
        case "JOB_STATE_FAILED", "JOB_STATE_CANCELLING", "JOB_STATE_CANCELLED" -> REFUSED;
        default -> UNDECIDED;
      };
    } catch (IOException | RuntimeException e) {
      return UNKNOWN;
    }
  }
}
