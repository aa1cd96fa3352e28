package io.github.dataflowintent.dsl.internal.graph;

import io.github.dataflowintent.engine.graph.Edge;
import io.github.dataflowintent.engine.graph.Windowing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;

/** Describes the collections of one live graph, each once. */
final class Edges {
  private final Map<PCollection<?>, Edge> edges = new HashMap<>();

  // Long runs of steps share these objects.
  private final IdentityHashMap<Coder<?>, String> coders = new IdentityHashMap<>();
  private final IdentityHashMap<WindowingStrategy<?, ?>, Windowing> windowings =
      new IdentityHashMap<>();

  List<Edge> of(Collection<PCollection<?>> collections) {
    List<Edge> described = new ArrayList<>(collections.size());
    for (PCollection<?> collection : collections) {
      described.add(edges.computeIfAbsent(collection, this::describe));
    }
    return List.copyOf(described);
  }

  private Edge describe(PCollection<?> collection) {
    return new Edge(
        edges.size(),
        collection.isBounded() == PCollection.IsBounded.BOUNDED,
        coders.computeIfAbsent(collection.getCoder(), Edges::classesOf),
        windowings.computeIfAbsent(collection.getWindowingStrategy(), Edges::windowing));
  }

  /** A coder's own text may hold whatever its author put there, so only classes are named. */
  private static String classesOf(Coder<?> coder) {
    StringJoiner parts = new StringJoiner(", ", "(", ")").setEmptyValue("");
    if (coder instanceof StructuredCoder<?> structured) {
      structured.getComponents().forEach(part -> parts.add(classesOf(part)));
    }
    return withoutPackage(coder) + parts;
  }

  private static Windowing windowing(WindowingStrategy<?, ?> windows) {
    Trigger trigger = windows.getTrigger();
    boolean atTheEnd =
        trigger instanceof DefaultTrigger || trigger instanceof AfterWatermark.FromEndOfWindow;
    return new Windowing(
        withoutPackage(windows.getWindowFn()),
        windows.needsMerge(),
        atTheEnd ? null : trigger.toString(),
        windows.getAllowedLateness().getMillis(),
        windows.getClosingBehavior() == Window.ClosingBehavior.FIRE_ALWAYS,
        windows.getMode() == WindowingStrategy.AccumulationMode.ACCUMULATING_FIRED_PANES,
        windows.getTimestampCombiner() == TimestampCombiner.END_OF_WINDOW);
  }

  private static String withoutPackage(Object instance) {
    String name = instance.getClass().getName();
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
