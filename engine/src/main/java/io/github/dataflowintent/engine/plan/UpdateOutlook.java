package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.baseline.StoredBaseline;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.rules.Verdict;
import io.github.dataflowintent.engine.update.UpdateChecks;
import io.github.dataflowintent.engine.update.UpdateRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of {@code --checkBaseline}. No result promises that an update will pass. */
public enum UpdateOutlook {
  NO_KNOWN_INCOMPATIBILITY("This build has no known incompatibility with the baseline."),
  WAIVED("Apart from what is waived, this build has no known incompatibility with the baseline."),
  FINDINGS("This build differs from the baseline, or may not fit it. See the findings."),
  BATCH(
      "This build has no known incompatibility with the baseline, but it is a batch job, which"
          + " cannot be updated."),
  NOT_READ("Nothing is compared, because the baseline cannot be read."),
  NO_PIPELINE("Nothing is compared with the baseline until there is a pipeline."),
  PARALLEL(
      "Nothing is compared with the baseline, because the new job starts beside the old one and"
          + " takes none of its data.");

  private final String sentence;

  UpdateOutlook(String sentence) {
    this.sentence = sentence;
  }

  /** Returns null for a job without the flag. */
  public static @Nullable UpdateOutlook of(Verdict verdict) {
    ResolvedJob job = verdict.job();
    StoredBaseline stored = job.inputs().update().stored();
    if (!UpdateChecks.asksForCheck(job)) {
      return null;
    }
    if (UpdateChecks.replacesInParallel(job)) {
      return PARALLEL;
    }
    if (!(stored instanceof StoredBaseline.Found)) {
      return stored == null ? NO_PIPELINE : NOT_READ;
    }
    if (anyIncompatibility(verdict.violations())) {
      return FINDINGS;
    }
    return anyIncompatibility(verdict.waived())
        ? WAIVED
        : job.streaming() == null ? BATCH : NO_KNOWN_INCOMPATIBILITY;
  }

  private static boolean anyIncompatibility(List<Violation> violations) {
    return violations.stream()
        .anyMatch(violation -> UpdateRules.isIncompatibility(violation.rule().id()));
  }

  public String sentence() {
    return sentence;
  }
}
