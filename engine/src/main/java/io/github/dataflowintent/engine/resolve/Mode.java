package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether the job streams, and what says so. Both are null while that is unknown: a job without
 * {@code --streaming} still streams if its graph has an unbounded source.
 */
public record Mode(@Nullable Origin streaming, @Nullable Origin batch) {
  static final Mode UNKNOWN = new Mode(null, null);

  static Mode declaredBy(Declarations intent) {
    Origin streaming = intent.origin(IntentKind.STREAMING);
    Origin batch = intent.origin(IntentKind.BATCH);
    if (streaming != null) {
      return batch == null ? new Mode(streaming, null) : UNKNOWN;
    }
    for (IntentKind bounded : List.of(IntentKind.COST_OPTIMIZED, IntentKind.TIME_LIMIT)) {
      batch = batch != null ? batch : intent.origin(bounded);
    }
    return new Mode(null, batch);
  }

  static Mode of(JobInputs job, Moment moment, Settings given) {
    Setting flag = given.get(Keys.STREAMING);
    Mode declared = declaredBy(job.intent());
    if (declared.streaming != null || declared.batch != null) {
      return declared;
    }
    if (flag != null && flag.isOn()) {
      return new Mode(flag.origin(), null);
    }
    List<Step> unbounded = job.graph().unboundedSources();
    if (!unbounded.isEmpty() && !given.has(Keys.UNBOUNDED_IN_BATCH)) {
      return new Mode(Origin.of(Channel.CODE, "the unbounded source " + unbounded.get(0)), null);
    }
    if (flag != null) {
      return new Mode(null, flag.origin());
    }
    return moment == Moment.RUN
        ? new Mode(null, Origin.of(Channel.CODE, "a graph with only bounded sources"))
        : UNKNOWN;
  }
}
