package io.github.dataflowintent.dsl.internal.baseline;

import io.github.dataflowintent.engine.baseline.Contents;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a pipeline held before it was run. Wiring and the runner both rebuild steps, and a
 * second attempt or a later plan is still about the same job.
 */
public final class AsFirstRun {
  /** Runner v1 adds such a step after a source that nothing reads. */
  private static final Pattern RUNNERS_OWN = Pattern.compile("DropInputs[0-9]*");

  private volatile @Nullable Contents kept;

  public void keep(@Nullable Contents contents) {
    kept = contents;
  }

  /** Returns what was kept, unless the user has applied more steps since. */
  public Contents orElse(Contents now) {
    Contents before = kept;
    return before != null
            && now.graph().steps().stream()
                .allMatch(
                    step ->
                        step.parent() != null
                            || before.graph().named(step.name()) != null
                            || RUNNERS_OWN.matcher(step.name()).matches())
        ? before
        : now;
  }
}
