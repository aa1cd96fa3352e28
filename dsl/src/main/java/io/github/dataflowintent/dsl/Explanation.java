package io.github.dataflowintent.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.dsl.internal.beam.Rehearsal;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.plan.JobPlan;
import io.github.dataflowintent.engine.plan.PlanJson;
import io.github.dataflowintent.engine.plan.PlanPage;
import io.github.dataflowintent.engine.plan.PlanText;
import io.github.dataflowintent.engine.rules.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code --explain} does with a plan. */
final class Explanation {
  private Explanation() {}

  /**
   * Shows a job that will never reach {@code run()}, so that no file keeps the plan of an earlier
   * one.
   */
  static void showIfAsked(Verdict.Refused refused) {
    Setting explain = refused.verdict().job().on(Keys.EXPLAIN);
    if (explain != null && Rehearsal.governing() == null) {
      show(JobPlan.of(refused), explain.raw());
    }
  }

  /** Prints the plan, and writes it to the file that the flag names, if it names one. */
  static void show(JobPlan plan, String target) {
    System.out.print(PlanText.of(plan, columns()));
    if (!target.equalsIgnoreCase("true")) {
      Path file = Path.of(target).toAbsolutePath();
      write(file, Text.lower(target).endsWith(".json") ? PlanJson.of(plan) : PlanPage.of(plan));
      System.out.println("\nThe plan is also in " + file);
    }
  }

  /** Java cannot ask a terminal for its size, but shells can export it. */
  private static int columns() {
    String columns = requireNonNullElse(System.getenv("COLUMNS"), "").strip();
    return columns.matches("[1-9][0-9]{0,3}") ? Integer.parseInt(columns) : PlanText.USUAL_WIDTH;
  }

  private static void write(Path file, String text) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the plan to " + file, e);
    }
  }
}
