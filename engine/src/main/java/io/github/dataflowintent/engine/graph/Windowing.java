package io.github.dataflowintent.engine.graph;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a collection is windowed.
 *
 * @param function the simple name of the {@code WindowFn}'s class
 * @param merges whether a grouping has yet to merge its windows, as with sessions
 * @param trigger null if a window fires only when it ends, and for late data
 * @param firesOnClose whether a window fires when it closes, even with nothing new
 * @param accumulates whether a pane repeats what the earlier ones held
 * @param stampsEnd whether a pane gets the timestamp of its window's end
 */
public record Windowing(
    String function,
    boolean merges,
    @Nullable String trigger,
    long allowedLatenessMillis,
    boolean firesOnClose,
    boolean accumulates,
    boolean stampsEnd) {
  private static final Pattern NEVER_EARLY =
      Pattern.compile(
          "(Repeatedly\\.forever\\()?AfterWatermark\\.pastEndOfWindow\\(\\)(\\)|\\.withLateFirings.*)");

  public boolean isGlobal() {
    return function.equals("GlobalWindows");
  }

  /** Returns whether a window of a stream can have more than one pane. */
  public boolean firesAgain() {
    return allowedLatenessMillis > 0
        || (trigger != null && !NEVER_EARLY.matcher(trigger).matches());
  }
}
