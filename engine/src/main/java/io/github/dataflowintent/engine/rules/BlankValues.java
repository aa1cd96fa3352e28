package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.resolve.ResolvedJob;

/** Empty values that a builder leaves out, but that a script hands to Beam. */
final class BlankValues {
  private BlankValues() {}

  static void check(ResolvedJob job, Reporter out) {
    if (job.moment() == Moment.SCRIPT) {
      for (Setting blank : job.settings().droppedBlanks()) {
        out.report(InputRules.EMPTY.onDataflowOnly(), blank)
            .problem(
                "%s stands beside an option that excludes it. Beam refuses the pair, even with an"
                    + " empty value.",
                blank)
            .fix("Remove %s.", blank);
      }
    }
  }
}
