package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.graph.WorkerHints;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.wiring.Stage;
import io.github.dataflowintent.engine.wiring.Stages;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A stage as a plan shows it.
 *
 * @param steps as the user knows them; one that holds a shuffle is in two stages
 * @param hints each as name=value; empty when the stage has only the pipeline's
 * @param feeds the stages that it reads from, all with a lower number
 */
public record ShownStage(int number, List<Step> steps, List<String> hints, List<Stage.Feed> feeds) {
  /** Leaves out the stages that only show how one of Beam's transforms works inside. */
  static List<ShownStage> of(Stages stages, WorkerHints pipelineHints) {
    List<List<Step>> visible =
        stages.all().stream()
            .map(stage -> stage.leaves().stream().map(Step::visible).distinct().toList())
            .toList();
    Set<Step> shownSteps = new HashSet<>();
    visible.stream().filter(steps -> steps.size() > 1).forEach(shownSteps::addAll);
    List<ShownStage> shown = new ArrayList<>();
    // What a later stage names as its input: a shown stage itself, or whatever feeds a hidden one.
    List<List<Stage.Feed>> standIns = new ArrayList<>();
    for (Stage stage : stages.all()) {
      List<Step> steps = visible.get(stage.number() - 1);
      List<Stage.Feed> feeds = feeds(stage, standIns);
      boolean afterInsertion =
          stage.feeds().stream()
              .anyMatch(
                  feed -> feed.link() == Stage.Link.INSERTED || feed.link() == Stage.Link.LANES);
      if (shownSteps.addAll(steps) || steps.size() > 1 || afterInsertion) {
        List<String> hints =
            stages.hintsOf(stage).stream()
                .flatMap(own -> own.within(pipelineHints).byName().entrySet().stream())
                .map(hint -> hint.getKey() + "=" + hint.getValue())
                .distinct()
                .toList();
        shown.add(new ShownStage(shown.size() + 1, steps, hints, feeds));
        standIns.add(List.of(new Stage.Feed(shown.size(), Stage.Link.DIRECT)));
      } else {
        standIns.add(feeds);
      }
    }
    return shown;
  }

  /**
   * Joins the links through hidden stages. A main input and a side input from one stage stay apart.
   */
  private static List<Stage.Feed> feeds(Stage stage, List<List<Stage.Feed>> standIns) {
    Map<Integer, Stage.Link> main = new TreeMap<>();
    Set<Integer> sides = new TreeSet<>();
    for (Stage.Feed feed : stage.feeds()) {
      for (Stage.Feed earlier : standIns.get(feed.from() - 1)) {
        Stage.Link link = stronger(feed.link(), earlier.link());
        if (link == Stage.Link.SIDE_INPUT) {
          sides.add(earlier.from());
        } else {
          main.merge(earlier.from(), link, ShownStage::stronger);
        }
      }
    }
    List<Stage.Feed> feeds = new ArrayList<>();
    main.forEach((from, link) -> feeds.add(new Stage.Feed(from, link)));
    sides.forEach(from -> feeds.add(new Stage.Feed(from, Stage.Link.SIDE_INPUT)));
    return feeds;
  }

  private static Stage.Link stronger(Stage.Link one, Stage.Link other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  /** Returns a phrase for each way in which the stage gets input, such as "shuffle from 2, 3". */
  List<String> feedLines() {
    Map<Stage.Link, List<Integer>> byLink = new EnumMap<>(Stage.Link.class);
    feeds.forEach(
        feed -> byLink.computeIfAbsent(feed.link(), unused -> new ArrayList<>()).add(feed.from()));
    return byLink.entrySet().stream()
        .map(link -> nameOf(link.getKey()) + " from " + Text.list(link.getValue()))
        .toList();
  }

  static String nameOf(Stage.Link link) {
    return switch (link) {
      case DIRECT -> "input";
      case SHUFFLE -> "shuffle";
      case INSERTED -> "inserted Redistribute";
      case LANES -> "inserted grouping";
      case SIDE_INPUT -> "side input";
    };
  }
}
