package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.wiring.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Places boxes in rows, each below all that feed it. A link that skips rows gets a narrow lane
 * through each of them, so that it never passes behind a box.
 */
final class StageLayout {
  static final int BOX_WIDTH = 340;
  private static final int LANE_WIDTH = 6;
  private static final int GAP = 18;
  private static final int ROW_GAP = 44;

  /** A box, or one row's part of a lane. */
  static final class Slot {
    final int row;
    final int width;
    final int height;
    final List<Arrow> arrows = new ArrayList<>();
    int left;

    private Slot(int row, int width, int height) {
      this.row = row;
      this.width = width;
      this.height = height;
    }

    int centre() {
      return left + width / 2;
    }

    boolean isLane() {
      return width == LANE_WIDTH;
    }

    private double pull() {
      return arrows.stream()
          .mapToInt(arrow -> arrow.from().centre())
          .average()
          .orElse(Integer.MAX_VALUE);
    }
  }

  /** A link into a slot from one in the row above. */
  record Arrow(Slot from, Stage.Link link) {}

  final List<Slot> boxes = new ArrayList<>();
  final List<List<Slot>> rows = new ArrayList<>();
  private final int[] tops;
  private int width;

  StageLayout(List<ShownStage> stages, ToIntFunction<ShownStage> heightOf) {
    int[] rowOf = rowsOf(stages);
    // Links of one kind from one stage share a lane.
    Map<Stage.Feed, List<Slot>> lanes = new HashMap<>();
    for (ShownStage stage : stages) {
      Slot box = add(new Slot(rowOf[stage.number()], BOX_WIDTH, heightOf.applyAsInt(stage)));
      boxes.add(box);
      for (Stage.Feed feed : stage.feeds()) {
        List<Slot> lane =
            lanes.computeIfAbsent(
                feed, unused -> new ArrayList<>(List.of(boxes.get(feed.from() - 1))));
        int first = lane.get(0).row;
        while (first + lane.size() < box.row) {
          Slot next = add(new Slot(first + lane.size(), LANE_WIDTH, 0));
          next.arrows.add(new Arrow(lane.get(lane.size() - 1), feed.link()));
          lane.add(next);
        }
        box.arrows.add(new Arrow(lane.get(box.row - first - 1), feed.link()));
      }
    }
    tops = new int[rows.size() + 1];
    for (int row = 0; row < rows.size(); row++) {
      tops[row + 1] =
          tops[row]
              + ROW_GAP
              + rows.get(row).stream().mapToInt(slot -> slot.height).max().orElse(0);
      place(rows.get(row));
    }
  }

  private static int[] rowsOf(List<ShownStage> stages) {
    int[] rows = new int[stages.size() + 1];
    for (ShownStage stage : stages) {
      rows[stage.number()] =
          stage.feeds().stream().mapToInt(feed -> rows[feed.from()] + 1).max().orElse(0);
    }
    // A source moves down to just above its first reader.
    Map<Integer, Integer> firstReader = new HashMap<>();
    stages.forEach(
        stage ->
            stage
                .feeds()
                .forEach(feed -> firstReader.merge(feed.from(), rows[stage.number()], Math::min)));
    firstReader.forEach(
        (number, row) ->
            rows[number] = stages.get(number - 1).feeds().isEmpty() ? row - 1 : rows[number]);
    return rows;
  }

  private Slot add(Slot slot) {
    while (rows.size() <= slot.row) {
      rows.add(new ArrayList<>());
    }
    rows.get(slot.row).add(slot);
    return slot;
  }

  /**
   * Packs a row from the left, in the order of what feeds each slot, which spares most crossings.
   */
  private void place(List<Slot> row) {
    row.sort(Comparator.comparingDouble(Slot::pull));
    int next = 0;
    for (Slot slot : row) {
      slot.left = next;
      next += slot.width + GAP;
      slot.arrows.sort(Comparator.comparingInt(arrow -> arrow.from().centre()));
    }
    width = Math.max(width, next - GAP);
  }

  int top(int row) {
    return tops[row];
  }

  int bottom(int row) {
    return tops[row + 1] - ROW_GAP;
  }

  int width() {
    return width;
  }

  int height() {
    return Math.max(0, tops[rows.size()] - ROW_GAP);
  }
}
