package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.graph.Operation;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a job chooses Dataflow, and the other ways in which it turns Runner v2 on or off. */
record RunnerChoice(ResolvedJob job) {
  private static final List<String> RUNNER_V2_OFF =
      List.of("disable_runner_v2", "disable_runner_v2_until_2023", "disable_prime_runner_v2");
  private static final List<String> PORTABLE_ON = List.of("enable_portable_runner");
  private static final List<String> PORTABLE_OFF =
      List.of("disable_portable_runner", "enable_streaming_java_runner");

  private static final Setting TEMPLATES_RUNNER =
      Setting.given(Keys.RUNNER, "DataflowRunner", Origin.of(Channel.CODE, "a template's launch"));

  @Nullable Setting dataflow() {
    Setting runner = job.moment() == Moment.TEMPLATE ? TEMPLATES_RUNNER : job.get(Keys.RUNNER);
    // Beam takes a runner's name in any letter case, and without its last word.
    String name = runner == null ? "" : Text.lower(runner.value());
    return name.endsWith("dataflowrunner") || name.endsWith("dataflow") ? runner : null;
  }

  /** Returns what turns Runner v2 on, apart from its own experiment. */
  @Nullable Setting forcingV2() {
    // Beam itself turns Runner v2 on for a step from another language, or one that it upgrades.
    List<Step> foreign = job.graph().steps(Operation.CROSS_LANGUAGE);
    String cause =
        !foreign.isEmpty()
            ? "the cross-language step " + foreign.get(0).visible()
            : job.userValues().containsKey("transformsToOverride")
                ? "--transformsToOverride"
                : null;
    return cause == null
        ? ResolvedJob.either(
            job.experiment(ResolvedJob.RUNNER_V2_ALIASES), ifUnderstood(PORTABLE_ON))
        : Setting.given(Keys.RUNNER_V2, "", Origin.of(Channel.CODE, cause));
  }

  @Nullable Setting refusingV2() {
    return ResolvedJob.either(job.experiment(RUNNER_V2_OFF), ifUnderstood(PORTABLE_OFF));
  }

  boolean hasPortableNames() {
    return job.experiment(PORTABLE_ON) != null || job.experiment(PORTABLE_OFF) != null;
  }

  private @Nullable Setting ifUnderstood(List<String> portableNames) {
    return job.inputs().sdk().isAtLeast(ResolvedJob.PORTABLE_NAMES_SINCE)
        ? job.experiment(portableNames)
        : null;
  }
}
