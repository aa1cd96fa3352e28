package io.github.dataflowintent.engine.update;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.Contents;
import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.baseline.Encoding;
import io.github.dataflowintent.engine.baseline.Holding;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.LambdaNames;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.RunnerV1;
import io.github.dataflowintent.engine.wiring.Rewrite;
import io.github.dataflowintent.engine.wiring.Wiring;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes a job as a {@link Baseline}. */
public final class Outline {
  private final Contents contents;
  private final WiredGraph graph;
  private final Map<String, DataType> types = new HashMap<>();

  private Outline(Contents contents, WiredGraph graph) {
    this.contents = contents;
    this.graph = graph;
  }

  /** Describes a job that has a pipeline and one of the baseline flags. */
  public static Baseline of(ResolvedJob job) {
    return of(job, wired(job, job.runnerV2On() != null));
  }

  static Baseline of(ResolvedJob job, WiredGraph graph) {
    Contents contents = requireNonNull(job.inputs().update().contents());
    Outline outline = new Outline(contents, graph);
    // In the order of the names, so that types are numbered alike however the code is ordered.
    List<WiredGraph.Applied> inOrder = new ArrayList<>(graph.applied());
    inOrder.sort(Comparator.comparing(WiredGraph.Applied::name));
    Map<String, Baseline.Node> steps = new LinkedHashMap<>();
    inOrder.forEach(step -> steps.put(step.name(), outline.node(step)));
    return new Baseline(
        Baseline.VERSION, settings(job, contents.beamVersion()), steps, outline.types);
  }

  /**
   * Returns the job's graph as it is to be sent. A run changes a graph, so its contents may be of
   * an earlier look.
   */
  static WiredGraph wired(ResolvedJob job, boolean runnerV2) {
    Contents contents = job.inputs().update().contents();
    Graph graph = contents == null ? job.graph() : contents.graph();
    Wiring wiring = graph.equals(job.graph()) ? job.wiring() : job.wiringOf(graph);
    return new WiredGraph(graph, RunnerV1.surviving(wiring.rewrites(), job), runnerV2);
  }

  private static Baseline.Job settings(ResolvedJob job, String beam) {
    String name = valueOf(job, Keys.JOB_NAME);
    boolean streaming = job.streaming() != null;
    return new Baseline.Job(
        name == null ? null : Text.lower(name),
        valueOf(job, Keys.REGION),
        valueOf(job, Keys.WORKER_REGION),
        valueOf(job, Keys.WORKER_ZONE),
        streaming,
        streaming && job.hasStreamingEngine(),
        job.runnerV2On() != null,
        job.on(Keys.PRIME) != null,
        beam,
        valueOf(job, Keys.COMPATIBILITY_VERSION));
  }

  private static @Nullable String valueOf(ResolvedJob job, Key key) {
    Setting setting = job.get(key);
    return setting == null ? null : setting.value();
  }

  private Baseline.Node node(WiredGraph.Applied step) {
    Map<String, Baseline.Store> parts = new HashMap<>();
    holdings(step)
        .forEach(
            (name, holding) ->
                parts.put(
                    name.substring(Math.min(name.length(), step.name().length() + 1)),
                    store(holding)));
    Baseline.Store own = parts.remove("");
    return new Baseline.Node(
        step.transform(),
        step.parts().get(0).isInserted() ? null : unnumbered(step.step()),
        List.copyOf(step.after()),
        List.copyOf(step.sideInputs()),
        own,
        parts);
  }

  /**
   * Returns the step's name without Beam's numbers, or null if no other step could come to have it.
   */
  private @Nullable String unnumbered(Step step) {
    Step parent = step.parent();
    String outer = parent == null ? null : unnumbered(parent);
    int start = parent == null ? 0 : Math.min(step.name().length(), parent.name().length() + 1);
    String shared = contents.sharedName(step);
    String own =
        step.has(Step.Trait.DEFAULT_NAME)
            ? step.transform()
            : shared == null ? null : shared.substring(Math.min(start, shared.length()));
    if (own == null && outer == null) {
      return null;
    }
    return (parent == null ? "" : requireNonNullElse(outer, parent.name()) + "/")
        + LambdaNames.stable(own != null ? own : step.name().substring(start));
  }

  private Map<String, Holding> holdings(WiredGraph.Applied step) {
    Map<String, Holding> found = new TreeMap<>();
    Step opaque = null;
    for (WiredGraph.Part part : step.parts()) {
      if (opaque != null && part.step().isInside(opaque::equals)) {
        continue;
      }
      if (part.role() == WiredGraph.Role.SHUFFLE_AFTER) {
        found.put(part.name(), contents.redistributed(part.step(), part.output()));
      } else if (part.role() == WiredGraph.Role.LANES_BEFORE) {
        found.put(part.name() + "/" + Rewrite.Limit.GROUPING, contents.limited(part.step()));
      } else if (part.role() == WiredGraph.Role.FANNED_OUT) {
        contents
            .fannedOut(part.step())
            .forEach((rest, holding) -> found.put(part.name() + "/" + rest, holding));
        opaque = part.step();
      } else {
        Holding holding = contents.holding(part.step(), graph.onRunnerV2());
        if (holding != null) {
          found.put(part.name(), holding);
          opaque = holding.kind().isOpaque() ? part.step() : opaque;
        }
      }
    }
    return found;
  }

  private Baseline.Store store(Holding holding) {
    String coder = text(holding.coder());
    Map<String, String> state = new HashMap<>();
    new TreeMap<>(holding.state()).forEach((id, cell) -> state.put(id, text(cell)));
    return new Baseline.Store(
        holding.kind(),
        coder,
        holding.accumulator() == null ? null : text(holding.accumulator()),
        holding.windows() == null ? null : text(holding.windows()),
        state,
        holding.timers());
  }

  private String text(Encoding encoding) {
    String name =
        encoding.type() == null ? encoding.name() : define(encoding.name(), encoding.type());
    return CoderText.of(name, encoding.parts().stream().map(this::text).toList()).text();
  }

  /** Returns the name under which the type is listed. Different types of one name are numbered. */
  private String define(String name, DataType type) {
    String key = name;
    for (int number = 2; !types.computeIfAbsent(key, unused -> type).equals(type); number++) {
      key = CoderText.numbered(name, number);
    }
    return key;
  }
}
