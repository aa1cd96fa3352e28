package io.github.dataflowintent.engine.wiring;

import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declarations;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What declared intent does to a live graph. Deciding it changes nothing.
 *
 * @param capped the steps that have a limit on their calls, however it is met
 * @param caps the limits on calls that the size of the job does not meet, wired or not
 * @param refusals the intent that is left out, because it cannot be applied or would change results
 * @param stages those of the graph with every rewrite and every hint
 */
public record Wiring(
    List<Rewrite> rewrites,
    List<Needless> needless,
    Set<Step> capped,
    List<Cap> caps,
    List<Violation> refusals,
    Stages stages) {
  public static final Wiring NONE =
      new Wiring(
          List.of(),
          List.of(),
          Set.of(),
          List.of(),
          List.of(),
          new Stages(Graph.UNSEEN, List.of(), step -> true));

  /** How many threads the job's settings allow. */
  public interface Threads {
    /** Returns the most on all workers that have these step hints, or null if no bound is known. */
    @Nullable Long inWholeJob(List<WorkerHints> hints);
  }

  public static Wiring of(Graph graph, Declarations pipeline, Threads threads) {
    if (!graph.isLive()) {
      return NONE;
    }
    Reporter out = new Reporter();
    Set<Needless> needless = new LinkedHashSet<>();
    List<Rewrite> spreads = FanOut.plan(graph, pipeline, needless, out);
    // On one step, the shuffle comes after whatever else is made of it.
    List<Rewrite> rewrites = new ArrayList<>(HotKeyFanout.plan(graph, pipeline, needless, out));
    List<Target> capped = Target.of(Attribute.CAPPED_STEPS, graph, pipeline, out);
    List<Cap> caps = List.of();
    if (!capped.isEmpty()) {
      Limiter limiter = new Limiter(new Stages(graph, spreads, step -> true), needless);
      limiter.plan(capped, threads);
      rewrites.addAll(limiter.limits());
      caps = limiter.caps();
    }
    rewrites.addAll(spreads);
    List<Rewrite> kept = outermost(rewrites, out);
    return new Wiring(
        kept,
        List.copyOf(needless),
        capped.stream().map(Target::step).collect(toSet()),
        caps,
        out.violations(),
        new Stages(graph, kept, step -> true));
  }

  /** A step that is replaced is expanded afresh, without what was put inside it. */
  private static List<Rewrite> outermost(List<Rewrite> rewrites, Reporter out) {
    Set<Step> replaced = rewrites.stream().map(Rewrite::step).collect(toSet());
    List<Rewrite> kept = new ArrayList<>();
    for (Rewrite rewrite : rewrites) {
      Step parent = rewrite.step().parent();
      Step outer = parent == null ? null : parent.enclosing(replaced::contains);
      if (outer == null) {
        kept.add(rewrite);
      } else {
        out.report(WiringRules.UNWIRABLE, rewrite.step(), rewrite.cause())
            .problem(
                "%s cannot be applied to %s, which is inside %s. That step is rewired too.",
                rewrite.cause(), rewrite.step(), outer)
            .fix(
                "Remove one of the declarations, and write .apply(Redistribute.arbitrarily()) after"
                    + " the outer step.");
      }
    }
    return List.copyOf(kept);
  }

  /**
   * Returns whether, once the graph is wired, nothing downstream is fused to the collection's
   * producer.
   */
  public boolean endsFusion(Edge edge) {
    return stages.isRedistributed(edge) || Fusion.endsAt(edge, stages.graph());
  }
}
