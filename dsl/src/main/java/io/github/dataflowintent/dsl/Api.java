package io.github.dataflowintent.dsl;

import io.github.dataflowintent.dsl.internal.beam.Rehearsal;
import io.github.dataflowintent.engine.finding.RefusedException;
import java.util.List;
import java.util.function.Supplier;

/** Turns the engine's findings and its exception into those of the public API. */
final class Api {
  private Api() {}

  static Report report(List<io.github.dataflowintent.engine.finding.Finding> findings) {
    return new Report(
        findings.stream()
            .map(
                found ->
                    new Finding(
                        found.rule(),
                        Severity.valueOf(found.severity().name()),
                        found.message(),
                        found.fix(),
                        found.link(),
                        found.step()))
            .toList());
  }

  /** Runs internal code, and throws {@link InvalidJobException} where that refuses the job. */
  static <T> T call(Supplier<T> work) {
    try {
      return work.get();
    } catch (RefusedException refused) {
      Rehearsal.note(refused);
      throw exception(refused);
    }
  }

  static InvalidJobException exception(RefusedException refused) {
    InvalidJobException invalid = new InvalidJobException(report(refused.findings()));
    invalid.initCause(refused.getCause());
    return invalid;
  }
}
