package io.github.dataflowintent.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
  @TempDir Path folder;

  @Test
  void countsTheWordsOfRealFiles() throws IOException {
    Files.writeString(folder.resolve("a.txt"), "The cat isn't the dog.\nThe café");
    Files.writeString(folder.resolve("b.txt"), "CAFÉ, dog; bird");
    Path output = folder.resolve("out/words.tsv");
    String printed =
        Console.of(
            () ->
                WordCount.main(
                    new String[] {
                      "--input=" + folder + "/*.txt", "--output=" + output, "--top=4"
                    }));
    assertThat(Files.readAllLines(output))
        .containsExactly("3\tthe", "2\tcafé", "2\tdog", "1\tbird");
    assertThat(printed)
        .contains("--flexRSGoal=COST_OPTIMIZED", "cost about $1.70 an hour with 10 workers");
  }

  @Test
  void reachesDataflowAsAFlexRsJobOnAMachineThatFits() {
    Submission sent =
        OfflineDataflow.capture(
            () ->
                Console.of(
                    () ->
                        WordCount.main(
                            OfflineDataflow.flags(
                                "--input=gs://my-bucket/*.txt",
                                "--output=gs://my-bucket/words.tsv"))));
    assertThat(sent.job().getType()).isEqualTo("JOB_TYPE_BATCH");
    assertThat(sent.job().getEnvironment().getFlexResourceSchedulingGoal())
        .isEqualTo("FLEXRS_COST_OPTIMIZED");
    assertThat(sent.pool().getMachineType()).isEqualTo("n2-standard-4");
    assertThat(sent.pool().getAutoscalingSettings().getMaxNumWorkers()).isEqualTo(10);
    assertThat(sent.hintsOf("Read words")).containsExactly(Map.of());
    assertThat(sent.redistributes()).contains("Read words/Redistribute");
  }
}
