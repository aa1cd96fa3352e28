package io.github.dataflowintent.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BalancesTest {
  private static final Path BASELINE = Path.of("baselines/balances.json");

  private static String[] withTopics(String... flags) {
    return Stream.concat(
            Stream.of(
                "--payments=projects/my-project/subscriptions/payments",
                "--balances=projects/my-project/topics/balances"),
            Stream.of(flags))
        .toArray(String[]::new);
  }

  /** The check for CI. It needs no credentials. */
  @Test
  void buildCanUpdateTheRunningJob() {
    String[] args =
        withTopics(
            "--runner=DataflowRunner",
            "--project=my-project",
            "--region=us-central1",
            "--checkBaseline=" + BASELINE);

    Plan plan = DryRun.of(() -> Balances.main(args));

    assertThat(plan.report().findings()).isEmpty();
    assertThat(plan.toString()).contains("no known incompatibility");
  }

  @Test
  void moveToAnotherRegionFailsThatCheck() {
    String[] args = withTopics("--region=europe-west1", "--checkBaseline=" + BASELINE);

    assertThat(DryRun.of(() -> Balances.main(args)).report().errors())
        .extracting(Finding::rule)
        .containsExactly("update-location");
  }

  /** The deployment, to a stand-in for Dataflow. */
  @Test
  void deploymentSavesTheFileThatIsCommitted(@TempDir Path folder) throws IOException {
    Path saved = folder.resolve("balances.json");
    try (LoopbackGoogle google = new LoopbackGoogle()) {
      Balances.main(withTopics(google.flags("--saveBaseline=" + saved)));
      assertThat(google.jobs()).hasSize(1);
    }
    assertThat(saved).hasSameTextualContentAs(BASELINE);
  }
}
