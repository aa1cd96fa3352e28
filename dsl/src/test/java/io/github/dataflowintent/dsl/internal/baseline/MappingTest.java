package io.github.dataflowintent.dsl.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.LoopbackGoogle;
import io.github.dataflowintent.dsl.testing.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
  @TempDir Path folder;

  private Path baseline() {
    return Counts.save(folder.resolve("a.json"));
  }

  private Plan renamedTo(String name, String... flags) {
    return Counts.pipeline(
            DataflowJob.streaming().args("--checkBaseline=" + baseline()).args(flags), name)
        .plan();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Count by  the minute, and by shop, for each of the regions that there are",
        "it's \"$(odd)\" `x` \\ 100% !",
        "Zählen \uD83D\uDE00\n\tmore",
        "gs://a/b --region=x",
        "<script>"
      })
  void mappingSurvivesAShellAndReachesDataflow(String name) throws IOException {
    Plan plan = renamedTo(name);
    String line =
        plan.toString()
            .lines()
            .filter(text -> text.contains("'--transformNameMapping"))
            .findFirst()
            .orElseThrow();
    String argument =
        Command.run(
                new ProcessBuilder(
                    "sh",
                    "-c",
                    "printf %s " + line.substring(line.indexOf("'--transformNameMapping"))))
            .output();

    try (LoopbackGoogle google = new LoopbackGoogle()) {
      DataflowJob update =
          DataflowJob.streaming()
              .args(
                  google.flags(
                      argument, "--update", "--jobName=running", "--checkBaseline=" + baseline()));
      assertThat(Baselines.findings(Counts.pipeline(update, name).plan())).isEmpty();
      Counts.pipeline(update, name).run();
      assertThat(google.jobs().get(0).getTransformNameMapping()).containsEntry("Count", name);
    }
  }

  @Test
  void entryForTheStepAloneCarriesItsParts() {
    assertThat(
            Baselines.findings(renamedTo("Tally", "--transformNameMapping={\"Count\":\"Tally\"}")))
        .isEmpty();
  }

  @Test
  void mappingThatCodeSetsIsApplied() {
    IntentPipeline pipeline =
        Counts.pipeline(DataflowJob.streaming().args("--checkBaseline=" + baseline()), "Tally");
    pipeline
        .getOptions()
        .as(DataflowPipelineOptions.class)
        .setTransformNameMapping(Map.of("Count", "Tally"));
    assertThat(Baselines.findings(pipeline.plan())).isEmpty();
  }

  @Test
  void wrongEntriesAreReportedAndTheOfferedMappingReplacesThem() {
    Plan plan =
        renamedTo(
            "Tally",
            "--transformNameMapping={\"Count\":\"Taly\",\"Tics\":\"Ticks\",\"Window\":\"Window\"}");
    assertThat(Baselines.grades(plan))
        .containsExactly(
            "ERROR update-step-gone",
            "WARNING update-mapping-unknown",
            "WARNING update-mapping-unknown");
    assertThat(Baselines.entries(Baselines.mappingFlags(plan).get(0)))
        .containsEntry("Count", "Tally")
        .containsEntry("Window", "Window")
        .doesNotContainKey("Tics");
  }

  @Test
  void mappingLeftOverFromAnEarlierUpdateIsReported() {
    assertThat(Baselines.findings(renamedTo("Count", "--transformNameMapping={\"Sum\":\"Count\"}")))
        .singleElement()
        .asString()
        .contains("Remove the entry");
  }

  @Test
  void stepThatIsMappedToNothingLosesItsData() {
    assertThat(Baselines.grades(renamedTo("Count", "--transformNameMapping={\"Count\":\"\"}")))
        .containsExactly("WARNING update-data-dropped");
  }

  @Test
  void withoutABaselineOnlyTheNewNamesCanBeChecked() {
    assertThat(
            Baselines.grades(
                Counts.offline("--transformNameMapping={\"Any\":\"Count\",\"Gone\":\"\"}").plan()))
        .isEmpty();
    assertThat(
            Baselines.findings(
                Counts.offline("--transformNameMapping={\"Count\":\"Earlier\"}").plan()))
        .singleElement()
        .asString()
        .contains("update-mapping-unknown", "the running job's name first");
  }

  @Test
  void plansRenamesComeAsAMappingThatUpdatesTheUnwiredJob() {
    DataflowJob wired = DataflowJob.streaming().highFanOut("Ticks");
    Plan plan = Counts.pipeline(wired, "Count").plan();
    String mapping = Baselines.mappingFlags(plan).get(0);

    assertThat(Plans.json(plan).getAsJsonObject("graph").get("transformNameMapping"))
        .hasToString("{\"Ticks\":\"Ticks/GenerateSequence\"}");
    assertThat(
            Baselines.grades(
                Counts.pipeline(wired.args("--checkBaseline=" + baseline()), "Count").plan()))
        .containsExactly("ERROR update-step-gone");
    assertThat(
            Baselines.findings(
                Counts.pipeline(wired.args(mapping, "--checkBaseline=" + baseline()), "Count")
                    .plan()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"Old":"Window"} | {"Old":"Window","Ticks":"Ticks/GenerateSequence"}
          {"Clock":"Ticks"} | {"Clock":"Ticks/GenerateSequence"}
          {"Ticks":"Ticks/GenerateSequence"} | {"Ticks":"Ticks/GenerateSequence"}
          """)
  void plansMappingHoldsTheUsersOwn(String given, String offered) {
    Plan plan =
        Counts.pipeline(
                DataflowJob.streaming().highFanOut("Ticks").args("--transformNameMapping=" + given),
                "Count")
            .plan();
    assertThat(Baselines.mappingFlags(plan)).containsExactly("--transformNameMapping=" + offered);
  }
}
