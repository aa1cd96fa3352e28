package io.github.dataflowintent.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.JsonElement;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Console;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import io.github.dataflowintent.engine.testing.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHints;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  @TempDir Path folder;

  @MinResources(ramGb = 32)
  static class Look extends DoFn<String, KV<String, Long>> {
    @ProcessElement
    public void process(@Element String word, OutputReceiver<KV<String, Long>> out) {
      out.output(KV.of(word, 1L));
    }
  }

  /**
   * Applies itself again and again, as Beam's AutoComplete does, so that names differ only at their
   * ends.
   */
  static class RankPrefixesRecursively
      extends PTransform<PCollection<String>, PCollection<String>> {
    private final int depth;

    RankPrefixesRecursively(int depth) {
      this.depth = depth;
    }

    @Override
    public PCollection<String> expand(PCollection<String> in) {
      PCollection<String> inner =
          depth == 0 ? in : in.apply(new RankPrefixesRecursively(depth - 1));
      return inner
          .apply("Keep prefixes of length " + depth, Filter.equal("a"))
          .apply("Count", Count.perElement())
          .apply("Keys", Keys.create());
    }
  }

  @Batch
  @HighFanOut(after = "Words")
  @HotKeys(steps = "Total", fanout = 4)
  @Workers(max = 10)
  static class Words {
    static IntentPipeline pipeline(String... flags) {
      IntentPipeline pipeline =
          IntentPipeline.create(
              DataflowJob.of(Words.class).args("--maxNumWorkers=3").args(flags).build());
      PCollectionView<List<String>> known =
          pipeline.apply("Known", Create.of("a")).apply("As list", View.asList());
      pipeline
          .apply("Words", Create.of("a"))
          .apply("Keep", Filter.equal("a"))
          .apply("Look", ParDo.of(new Look()).withSideInputs(known))
          .apply("Total", Sum.longsPerKey())
          .apply("Print", ToString.elements());
      return pipeline;
    }
  }

  private static IntentPipeline large(String... flags) {
    IntentPipeline pipeline = IntentPipeline.create(DataflowJob.streaming().args(flags).build());
    pipeline.apply("Read", TextIO.read().from("words.gz")).apply(new RankPrefixesRecursively(30));
    return pipeline;
  }

  private static List<String> overrode(Plan plan, String flag) {
    return Plans.json(plan).getAsJsonArray("settings").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(row -> row.get("flag").getAsString().equals(flag))
        .findFirst()
        .orElseThrow()
        .getAsJsonArray("overrode")
        .asList()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .map(lost -> lost.get("flag").getAsString() + " < " + lost.get("from").getAsString())
        .toList();
  }

  @Test
  void jsonIsOfTheFirstFormat() throws IOException {
    Golden.assertMatches(
        Path.of("src/test/resources/plan-format-1.json"), Words.pipeline().plan().toJson());
  }

  @Test
  void explainWritesThatJson() {
    Path file = folder.resolve("new folder/Plan.JSON");

    assertThat(Plans.explain(Words.pipeline("--explain=" + file)))
        .isEqualTo(PipelineResult.State.CANCELLED);

    assertThat(file).content(UTF_8).isEqualTo(Words.pipeline().plan().toJson());
  }

  @Test
  void jobThatIsRefusedAtBuildReplacesTheFileToo() {
    Path file = folder.resolve("plan.json");
    Plans.explain(Words.pipeline("--explain=" + file));

    Console.of(
        () ->
            assertThatThrownBy(() -> Words.pipeline("--explain=" + file, "--streaming"))
                .isInstanceOf(InvalidJobException.class));

    assertThat(file).content(UTF_8).contains("\"hasErrors\": true", "intent-defeated");
  }

  @Test
  void buildersPlanHasNoGraphAndLeavesUnknownSizesOut() {
    Plan plan = DataflowJob.batch().costOptimized().prime().plan();

    assertThat(plan.report().hasErrors()).isTrue();
    assertThat(Plans.json(plan).get("graph").isJsonNull()).isTrue();
    assertThat(Plans.json(plan).getAsJsonObject("size").get("cpuPerWorker").isJsonNull()).isTrue();
  }

  @Test
  void planningChangesNeitherTheNextPlanNorTheJob() {
    IntentPipeline planned = Words.pipeline(OfflineDataflow.flags());

    assertThat(planned.plan().toJson()).isEqualTo(planned.plan().toJson());
    Submission sent = OfflineDataflow.capture(planned::run);

    assertThat(sent.names())
        .isEqualTo(OfflineDataflow.capture(Words.pipeline(OfflineDataflow.flags())::run).names());
    assertThat(sent.redistributes()).containsExactly("Words/Redistribute");
  }

  @Test
  void stepsAddedAfterAPlanAreJudgedAndWired() {
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.batch().highFanOut("Words").args(OfflineDataflow.flags()).build());
    PCollection<String> words = pipeline.apply("Words", Create.of("a"));
    assertThat(Plans.wiredSteps(pipeline.plan(), "notNeeded")).containsExactly("Words");

    words.apply("Keep", Filter.equal("a"));

    assertThat(OfflineDataflow.capture(pipeline::run).redistributes())
        .containsExactly("Words/Redistribute");
  }

  @Test
  void settingShowsWhatItOverrodeStrongestFirst() {
    DataflowPipelineOptions options =
        DataflowJob.batch()
            .typicalWorkers(5)
            .placement("us-east1", "us-east1-b")
            .config(Map.of("dataflow.maxNumWorkers", "20", "dataflow.region", "us-east1"))
            .maxWorkers(25)
            .args("--maxNumWorkers=30", "--zone=us-east1-c")
            .build();
    options.setMaxNumWorkers(40);
    Plan plan = IntentPipeline.create(options).plan();

    assertThat(overrode(plan, "--maxNumWorkers=40"))
        .containsExactly(
            "--maxNumWorkers=30 < the command line",
            "--maxNumWorkers=25 < .maxWorkers(25)",
            "--maxNumWorkers=20 < dataflow.maxNumWorkers=20",
            "--maxNumWorkers=15 < .typicalWorkers(5)");
    assertThat(overrode(plan, "--zone=us-east1-c"))
        .singleElement()
        .asString()
        .startsWith("--workerZone=us-east1-b");
    assertThat(overrode(plan, "--region=us-east1")).isEmpty();
    assertThat(plan.toString()).contains("overrides --maxNumWorkers=25 from .maxWorkers(25)");
  }

  @Test
  void flagsAreShownAsBeamTakesThem() {
    String jars =
        "--filesToStage="
            + IntStream.range(0, 50).mapToObj(i -> "lib/" + i + ".jar").collect(joining(","));
    Plan plan =
        DataflowJob.batch().label("team", "a").args("--labels={\"team\":\"b\"}", jars).plan();

    assertThat(overrode(plan, "--labels={\"team\":\"b\"}"))
        .singleElement()
        .asString()
        .startsWith("--labels={\"team\":\"a\"}");
    assertThat(plan.toJson()).contains(jars);
  }

  @Test
  void overriddenSecretsStayHidden() {
    Plan plan =
        DataflowJob.batch()
            .flags("--password=hunter1", "--gbek=hunter2")
            .config(Map.of("dataflow.password", "hunter3"))
            .args("--password=hunter4", "--gbek=hunter5")
            .plan();

    assertThat(overrode(plan, "--password=<not shown>")).hasSize(2);
    assertThat(plan + plan.toJson()).doesNotContain("hunter");
  }

  @Test
  void findingsOnSettingsNameTheStepThatCausesThem() {
    IntentPipeline pipeline =
        IntentPipeline.create(DataflowJob.batch().costOptimized().maxWorkers(2).build());
    pipeline
        .apply("By hand", Create.of("a").setResourceHints(ResourceHints.create().withMinRam("8GB")))
        .apply("Look", ParDo.of(new Look()));
    List<Finding> findings = pipeline.plan().report().findings();

    assertThat(findings)
        .extracting(Finding::rule, Finding::step)
        .contains(
            tuple("flexrs-hints", "Look"),
            tuple("flexrs-hints", "By hand"),
            tuple("flexrs-delay", null));
    assertThat(findings).allMatch(finding -> finding.link().startsWith("https://"));
  }

  @Test
  void largePlanStartsWithItsFindingsAndFitsATerminal() {
    String text = large("--workerZone=us-east1-b").plan().toString();

    assertThat(text.lines().skip(2).findFirst()).hasValue("Findings");
    assertThat(text.lines()).hasSizeLessThan(400).allMatch(line -> line.length() <= 80);
    assertThat(text)
        .contains("PlanTest.RankPrefixesRecursively[x31]/", "Keep prefixes of length 0");
  }

  /** Runs in a JVM of its own, for the sake of its environment. */
  static final class Explains {
    private Explains() {}

    public static void main(String[] args) {
      large("--explain").run();
    }
  }

  @Test
  void explainTakesTheWidthFromTheShell() {
    Command run = Command.java(Map.of("COLUMNS", "120"), Explains.class);

    assertThat(
            run.output()
                .lines()
                .dropWhile(line -> !line.equals("Findings"))
                .mapToInt(String::length)
                .max()
                .orElseThrow())
        .isBetween(100, 120);
  }

  private String page(Function<String, Pipeline> withFlag) throws IOException {
    Path file = folder.resolve("plan.html");
    Plans.explain(withFlag.apply("--explain=" + file));
    return Files.readString(file);
  }

  private static List<String> all(String regex, String page) {
    return Pattern.compile(regex).matcher(page).results().map(match -> match.group(1)).toList();
  }

  @Test
  void pageKeepsTheEndsOfLongNames() throws IOException {
    List<String> shown =
        all("class=\"step[^>]*><title>[^<]*</title>([^<]*)<", page(PlanTest::large));

    assertThat(shown)
        .containsAll(
            IntStream.rangeClosed(0, 30)
                .mapToObj(depth -> "Keep prefixes of length " + depth)
                .toList());
  }

  @Test
  void pageLinksEachFindingToItsStepAndTellsLinksApart() throws IOException {
    String page = page(Words::pipeline);
    List<String> targets = all("href=\"#([^\"]+)", page);

    assertThat(all(" id=\"([^\"]+)", page)).doesNotHaveDuplicates();
    assertThat(targets)
        .isNotEmpty()
        .allSatisfy(
            id ->
                assertThat(all("id=\"" + id + "\"[^>]*>\\s*<text[^>]*><title>([^<]*)", page))
                    .containsExactly("Look"));
    assertThat(all("<path class=\"(\\w+)\" d=\"[^\"]* C", page))
        .contains("SHUFFLE", "SIDE_INPUT", "INSERTED");
  }

  @Test
  void nameMappingIsStillASettingAtRunWhoeverGaveIt() {
    DataflowPipelineOptions options =
        DataflowJob.streaming().args("--transformNameMapping={\"A\":\"B\"}").build();
    IntentPipeline pipeline = IntentPipeline.create(options);
    pipeline.apply("B", Create.of(1));
    assertThat(pipeline.plan().toString())
        .contains("--transformNameMapping={\"A\":\"B\"}")
        .doesNotContain("the options, at run()");

    options.setTransformNameMapping(Map.of("C", "B"));
    assertThat(pipeline.plan().toString()).contains("--transformNameMapping={\"C\":\"B\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--numWorkers=300", "--dataflowServiceOptions=min_num_workers=300"})
  void poolIsNoSmallerThanItMustBeWhateverTheDefaultCap(String flag) {
    assertThat(DataflowJob.streaming().args(flag).explain()).contains("At most 300 workers");
  }
}
