package io.github.dataflowintent.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrdersTest {
  @TempDir Path folder;

  @Test
  void countsEachMinuteAndEnds() throws IOException {
    Orders.main(new String[] {"--output=" + folder.resolve("orders")});
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSize(2)
          .allSatisfy(
              file ->
                  assertThat(Files.readAllLines(file))
                      .containsExactlyInAnyOrder("tea,60", "coffee,40", "cocoa,20"));
    }
  }

  @Test
  void launchIsSoundWithoutCredentials() {
    String[] args = {
      "--runner=DataflowRunner",
      "--project=my-project",
      "--region=us-central1",
      "--tempLocation=gs://my-bucket/temp",
      "--output=gs://my-bucket/orders"
    };

    assertFalse(DryRun.of(() -> Orders.main(args)).report().hasErrors());
  }

  @Test
  void launchThatDefeatsTheIntentFailsItsDryRun() {
    String[] args = {"--workerMachineType=e2-standard-2", "--output=gs://my-bucket/orders"};

    assertThat(DryRun.of(() -> Orders.main(args)).report().errors())
        .extracting(Finding::rule)
        .containsExactly("machine-too-small");
  }

  @Test
  void reachesDataflowOnStreamingEngineWithHints() {
    Submission sent =
        OfflineDataflow.capture(
            () -> Orders.main(OfflineDataflow.flags("--output=gs://my-bucket/orders")));
    assertThat(sent.job().getType()).isEqualTo("JOB_TYPE_STREAMING");
    assertThat(sent.experiments())
        .contains("enable_streaming_engine", "enable_streaming_rightfitting");
    assertThat(sent.serviceOptions())
        .containsExactly("enable_streaming_engine_resource_based_billing");
    assertThat(sent.pool().getAutoscalingSettings().getMaxNumWorkers()).isEqualTo(30);
    assertThat(sent.pool().getDiskSizeGb()).isEqualTo(30);
    assertThat(sent.hintsOf("Split"))
        .containsExactly(Map.of("cpu_count", "4", "min_ram_bytes", "16000000000"));
    assertThat(sent.redistributes()).contains("Split/Redistribute");
    assertThat(sent.v1Steps()).anyMatch(name -> name.startsWith("Split/Redistribute"));
  }
}
