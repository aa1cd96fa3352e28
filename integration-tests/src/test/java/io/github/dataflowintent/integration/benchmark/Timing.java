package io.github.dataflowintent.integration.benchmark;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Times actions in turn, so that a slow spell of the machine falls on all of them. */
final class Timing {
  private Timing() {}

  /** Returns the seconds of each action in each round, after one round that is not counted. */
  static double[][] inTurn(int rounds, List<Runnable> actions) {
    double[][] seconds = new double[actions.size()][rounds];
    for (int round = -1; round < rounds; round++) {
      for (int i = 0; i < actions.size(); i++) {
        long start = System.nanoTime();
        actions.get(i).run();
        seconds[i][Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
      }
    }
    return seconds;
  }

  /** Returns the middle one of an odd number of values. */
  static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  /** Returns the median of the differences within each round. */
  static double added(double[] with, double[] without) {
    return median(IntStream.range(0, with.length).mapToDouble(i -> with[i] - without[i]).toArray());
  }

  static void report(String what, double ours, double theirs) {
    System.out.printf(
        Locale.ROOT, "%-62s %7.3f s / %7.3f s = %5.2f%n", what, ours, theirs, ours / theirs);
  }
}
