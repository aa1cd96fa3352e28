package io.github.dataflowintent.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.testing.RuleExample;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the examples that are only flags and configuration. The others need javac or Beam. */
class ExamplesTest {
  private static List<Finding> findings(List<String> lines) {
    LaunchInputs launch =
        LaunchInputs.NONE.plusArgs(RuleExample.args(lines)).plusConfig(RuleExample.config(lines));
    return Engine.judge(JobInputs.EMPTY.with(launch), Moment.LAUNCH).findings();
  }

  @Test
  void everyRuleHasOneExampleAndItsOwnId() {
    assertThat(RuleExample.all().map(RuleExample::id))
        .containsExactlyElementsOf(Topic.allRules().map(Rule::id).toList())
        .doesNotHaveDuplicates();
  }

  @TestFactory
  Stream<DynamicTest> exampleDrawsTheFindingAndItsNeighbourDoesNot() {
    return RuleExample.all()
        .filter(RuleExample::isOnlyALaunch)
        .map(
            example ->
                dynamicTest(
                    example.id(),
                    () -> {
                      assertThat(findings(example.marked(" -")))
                          .extracting(Finding::rule)
                          .contains(example.id());
                      assertThat(findings(example.marked(" +")))
                          .noneMatch(
                              finding -> finding.isError() || finding.rule().equals(example.id()));
                    }));
  }

  @Test
  void beamIsNotOnTheClassPath() {
    assertThat(Engine.class.getResource("/org/apache/beam/sdk/Pipeline.class")).isNull();
  }
}
