package io.github.dataflowintent.dsl.finding;

import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.InvalidJobException;
import io.github.dataflowintent.dsl.Report;
import io.github.dataflowintent.dsl.Severity;
import io.github.dataflowintent.dsl.model.Text;
import java.util.List;

/**
 * One thing that can be wrong with a job.
 *
 * @param id stable across releases, because users waive rules by it
 * @param source the page that it rests on
 */
public record Rule(String id, Severity severity, boolean waivable, String source) {
  public Finding finding(String message, String fix) {
    return new Finding(id, severity, Text.visible(message), Text.visible(fix));
  }

  /** Returns the exception for a fault that is found outside the engine. */
  public InvalidJobException failure(String message, String fix) {
    return new InvalidJobException(new Report(List.of(finding(message, fix))));
  }
}
