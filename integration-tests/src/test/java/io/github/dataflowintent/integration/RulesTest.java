package io.github.dataflowintent.integration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.Severity;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.rules.Topic;
import io.github.dataflowintent.engine.testing.Golden;
import io.github.dataflowintent.engine.testing.RuleExample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs every rule's example, and holds {@code docs/rules.md} against what the examples print. */
class RulesTest {
  private static final List<RuleSet> TOPICS = Topic.ALL.stream().map(Topic::rules).toList();
  private static final Map<String, List<RuleCase.Found>> FAILING = new HashMap<>();
  private static final String INTRODUCTION =
      """
      # Rules

      Every rule, with an example and the finding that it draws. In an example, lines marked `-` draw the
      finding and lines marked `+` clear it. Annotations stand on a class named `Job`.
      In an example that checks `target/baseline.json`, that file is the baseline of the job with the `+` lines.

      An error stops the compile or the launch. A warning means that the job runs but costs more, risks more
      or ignores a flag. A note reports a choice or gives mild advice. [Waivers](dsl.md#waivers) lift any rule
      but those marked "not waivable", and no finding about a value that Beam's own parser refuses. An "ERROR for
      Dataflow" is a warning [on other runners](dsl.md#findings).

      The rules follow the linked pages of Google's documentation, as of late 2026, and the source of Beam
      2.73.0. A test writes this page from the examples that it runs.
      """;

  private static List<RuleCase.Found> failing(RuleExample example) {
    return FAILING.computeIfAbsent(
        example.id(),
        id ->
            new RuleCase(example)
                .findings(example.marked(" -")).stream()
                    .filter(found -> found.finding().rule().equals(id))
                    .toList());
  }

  @TestFactory
  Stream<DynamicTest> exampleDrawsTheFindingAndItsNeighbourDoesNot() {
    return RuleExample.all()
        .filter(example -> !example.isProse())
        .map(example -> dynamicTest(example.id(), () -> check(example)));
  }

  private static void check(RuleExample example) {
    assertThat(failing(example)).as(example.id()).isNotEmpty();
    String line = failing(example).get(0).line();
    if (!line.isEmpty()) {
      assertThat(line).as(example.id()).isIn(culprits(example));
    }
    assertThat(new RuleCase(example).findings(example.marked(" +")))
        .as(example.id())
        .extracting(RuleCase.Found::finding)
        .noneMatch(finding -> finding.rule().equals(example.id()))
        .noneMatch(finding -> finding.severity() == Severity.ERROR);
  }

  /**
   * A finding sits on the changed line, except where the fault is a promise that another breaks.
   */
  private static List<String> culprits(RuleExample example) {
    List<String> promises =
        example.marked(" ").stream().filter(line -> line.matches("@UsesOptions.*")).toList();
    return !promises.isEmpty()
        ? promises
        : example.marked("-").isEmpty() ? example.marked(" ") : example.marked("-");
  }

  @Test
  void manualListsEveryRuleAsItBehaves() throws IOException {
    StringBuilder page = new StringBuilder(INTRODUCTION).append("\n| Topic | Ids |\n|---|---|\n");
    for (RuleSet topic : TOPICS) {
      String anchor = Manual.anchor(topic.title());
      String ids =
          topic.rules().stream()
              .map(Rule::id)
              .sorted()
              .map(id -> "[" + id + "](#" + id + ")")
              .collect(joining(", "));
      page.append("| [")
          .append(topic.title())
          .append("](#")
          .append(anchor)
          .append(") | ")
          .append(ids)
          .append(" |\n");
    }
    for (RuleSet topic : TOPICS) {
      page.append("\n## ").append(topic.title()).append('\n');
      List<RuleExample> examples = RuleExample.of(topic);
      for (int i = 0; i < examples.size(); i++) {
        page.append(entry(topic.rules().get(i), examples.get(i)));
      }
    }
    Golden.assertMatches(Path.of("../docs/rules.md"), page.toString());
  }

  private static String entry(Rule rule, RuleExample example) {
    String heading =
        "\n### %s\n\n%s%s. [Source](%s).\n\n"
            .formatted(
                rule.id(), rule.severity(), reach(rule), rule.link().replace(Docs.MANUAL, ""));
    if (example.isProse()) {
      return heading + example.lines().get(0) + "\n";
    }
    Finding finding = failing(example).get(0).finding();
    return heading
        + String.join("\n", "```diff", String.join("\n", example.lines()), "```\n\n> ")
        + (finding.message() + " Fix: " + finding.fix()).replaceAll("[<\\[*]|(?<!\\w)_", "\\\\$0")
        + "\n";
  }

  private static String reach(Rule rule) {
    return (rule.dataflowOnly() ? " for Dataflow" : "")
        + switch (rule.waivable()) {
          case ALWAYS -> "";
          case OFF_DATAFLOW -> ", not waivable on Dataflow";
          case NEVER -> ", not waivable";
        };
  }
}
