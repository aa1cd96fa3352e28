package io.github.dataflowintent.dsl.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.dataflowintent.annotations.Streaming;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who reads the baseline flags, and what happens where nobody can. */
class FlagsTest {
  @TempDir Path folder;

  public interface OwnOptions extends PipelineOptions {
    boolean getSaveBaseline();

    void setSaveBaseline(boolean save);

    String getCheckBaseline();

    void setCheckBaseline(String table);
  }

  @Test
  void optionsOfTheUsersWithTheseNamesStayTheUsers() {
    OwnOptions options =
        DataflowJob.create()
            .args("--saveBaseline", "--checkBaseline=secret.table")
            .build(OwnOptions.class);
    IntentPipeline pipeline = IntentPipeline.create(options);
    pipeline.apply("One", Create.of(1));

    assertThat(options.getSaveBaseline()).isTrue();
    assertThat(options.getCheckBaseline()).isEqualTo("secret.table");
    assertThat(pipeline.plan().report().findings()).isEmpty();
    assertThat(pipeline.plan().toString()).doesNotContain("secret.table");
  }

  @Test
  void whileTheUsersOptionsAreUnknownTheyPassAsAnyOtherFlag() {
    DataflowJob job =
        DataflowJob.create()
            .args("--saveBaseline=gs://my-bucket/models/", "--checkBaseline=secret.table");
    assertThat(job.check().findings()).isEmpty();
    assertThat(job.plan().toString()).doesNotContain("secret.table", "models");
    assertThat(job.toArgs()).contains("--saveBaseline=gs://my-bucket/models/");
  }

  /** Registering is for the whole JVM. */
  public static final class RegistersItsOptions {
    public static void main(String[] args) {
      PipelineOptionsFactory.register(OwnOptions.class);
      System.out.print(
          DataflowJob.create().args(args).build().as(OwnOptions.class).getCheckBaseline());
    }
  }

  @Test
  void soDoThoseOfARegisteredInterface() {
    assertThat(Command.java(Map.of(), RegistersItsOptions.class, "--checkBaseline=table").output())
        .endsWith("table");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--saveBaseline",
        "--checkBaseline=",
        "--saveBaseline=true",
        "--saveBaseline=baselines/",
        "--saveBaseline=gs://my-bucket",
        "--saveBaseline=~/a.json",
        "--saveBaseline=file:///a.json",
        "--checkBaseline=\"a.json\""
      })
  void valueThatNamesNoFileIsAnError(String flag) {
    assertThatThrownBy(() -> DataflowJob.streaming().args(flag).build())
        .hasMessageContaining("value-malformed");
  }

  @Test
  void slipInTheNameIsCorrected() {
    assertThatThrownBy(() -> DataflowJob.streaming().args("--checkBasline=a.json").build())
        .hasMessageContaining("Rename it to checkBaseline");
  }

  @Test
  void configurationAndExportsCarryThem() {
    DataflowJob job =
        DataflowJob.streaming()
            .config(
                Map.of("dataflow.checkBaseline", Counts.save(folder.resolve("a.json")).toString()));
    assertThat(Counts.pipeline(job, "Count").plan().toString())
        .contains("no known incompatibility");
    assertThat(job.plan().toString()).contains("until there is a pipeline");
    assertThat(job.toArgs()).contains("--checkBaseline=" + folder.resolve("a.json"));
  }

  @Test
  void plainPipelineAndCopiedOptionsAreRefused() {
    for (String flag : List.of("--saveBaseline=a.json", "--checkBaseline=a.json")) {
      Pipeline plain =
          Pipeline.create(DataflowJob.streaming().args(OfflineDataflow.flags(flag)).build());
      plain.apply("Ticks", GenerateSequence.from(0));
      assertThatThrownBy(plain::run)
          .hasStackTraceContaining(flag + " would do nothing in a plain Pipeline");

      PipelineOptions copy =
          new ObjectMapper()
              .convertValue(DataflowJob.streaming().args(flag).build(), PipelineOptions.class);
      assertThat(IntentPipeline.create(copy).plan().report().errors())
          .singleElement()
          .asString()
          .contains("intent-not-applied", flag);
    }
  }

  @Streaming
  static final class Job {}

  @Test
  void copyThatIsGivenItsClassGetsThemBack() {
    PipelineOptions copy =
        new ObjectMapper()
            .convertValue(
                DataflowJob.of(Job.class).args("--checkBaseline=absent.json").build(),
                PipelineOptions.class);
    assertThat(Baselines.grades(IntentPipeline.create(copy, Job.class).plan()))
        .containsExactly("ERROR baseline-missing");
  }

  public static final class ParsesLeniently {
    public static void main(String[] args) {
      IntentPipeline pipeline =
          IntentPipeline.create(
              PipelineOptionsFactory.fromArgs(args).withoutStrictParsing().create());
      pipeline.apply("One", Create.of(1));
      pipeline.run();
    }
  }

  @Test
  void flagThatBeamDroppedIsReported() {
    Command run = Command.java(Map.of(), ParsesLeniently.class, "--checkBaseline=a.json");
    assertThat(run.status()).isZero();
    assertThat(run.output()).contains("[dataflow:baseline-flag-unread]");
  }
}
