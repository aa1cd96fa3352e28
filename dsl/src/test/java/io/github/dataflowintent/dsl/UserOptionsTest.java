package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.dsl.testing.Console;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's own options: passed through, checked, and never shown. */
public class UserOptionsTest {
  private static final String SECRET = "hunter2";
  private static final DataflowJob JOB = DataflowJob.batch().usesOptions(Options.class);

  public interface Options extends PipelineOptions {
    @Validation.Required
    String getPassword();

    void setPassword(String value);

    int getBatchSize();

    void setBatchSize(int value);

    List<Integer> getPorts();

    void setPorts(List<Integer> value);

    Boolean isDryRun();

    void setDryRun(Boolean value);

    Map<String, Integer> getWeights();

    void setWeights(Map<String, Integer> value);

    String getMachineType();

    void setMachineType(String value);
  }

  @Test
  void flagsReachTheInterface() {
    Options options =
        DataflowJob.create()
            .args(
                "--password=a b,c=d",
                "--batchSize= 5",
                "--ports=1,2",
                "--ports=3",
                "--dryRun",
                "--machineType=lathe")
            .build(Options.class);
    assertThat(options.getPassword()).isEqualTo("a b,c=d");
    assertThat(options.getBatchSize()).isEqualTo(5);
    assertThat(options.getPorts()).containsExactly(1, 2, 3);
    assertThat(options.isDryRun()).isTrue();
    assertThat(options.getMachineType()).isEqualTo("lathe");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", "SELECT a, --region code\nFROM t", "python x.py --project=foo"})
  void ownTextIsTakenAsItIs(String text) {
    assertThat(DataflowJob.create().args("--password=" + text).build(Options.class).getPassword())
        .isEqualTo(text);
  }

  @Test
  void flagThatNobodyOwnsPassesCheckAndStopsBuildAndExport() {
    DataflowJob job = JOB.args("--password=x", "--batchSiz=5");
    assertThat(job.check().errors()).isEmpty();
    assertThatThrownBy(job::build)
        .hasMessageContainingAll("flag-unknown", "Rename it to batchSize");
    assertThatThrownBy(job::toArgs).hasMessageContaining("flag-unknown");
  }

  @Test
  void flagsOfOtherRegisteredInterfacesAreOwned() {
    assertThat(
            DataflowJob.create()
                .args("--targetParallelism=3")
                .build()
                .as(org.apache.beam.runners.direct.DirectOptions.class)
                .getTargetParallelism())
        .isEqualTo(3);
  }

  @Test
  void requiredIsEnforcedOnOwnOptionsOnly() {
    assertThat(JOB.check().errors())
        .extracting(Finding::fix)
        .containsExactly("Add --password=<value>.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--password=" + SECRET,
        "--password " + SECRET,
        "--password|" + SECRET,
        "-password=" + SECRET,
        "password=" + SECRET,
        "--Password=" + SECRET,
        "--pass_word=" + SECRET,
        "--token=" + SECRET,
        "--password=a|" + SECRET,
        "--password=a|--password=" + SECRET,
        "--password=" + SECRET + " --region=us-east1",
        "--region=us-east1 --password=" + SECRET,
        "--password=a|--batchSize=" + SECRET,
        "--streaming --project=my-project --password=" + SECRET,
        "--project my-project --password " + SECRET,
        "-project=abc -password=" + SECRET,
        "--max_num_workers=3 --password=" + SECRET,
        "--password=|" + SECRET + "==",
        "--password=a|-" + SECRET,
        "--password:" + SECRET,
        "--password=a --" + SECRET,
        "--password=a|--weights={\"" + SECRET + "\":\"" + SECRET + "\"}",
      })
  void valuesAppearInNoPlanFindingOrException(String arguments) {
    for (DataflowJob start : List.of(JOB, DataflowJob.create())) {
      DataflowJob job = start.args(arguments.split("\\|"));
      StringWriter trace = new StringWriter();
      String printed =
          Console.of(
              () -> {
                try {
                  IntentPipeline.create(job.args("--explain").build(Options.class)).run();
                } catch (InvalidJobException e) {
                  e.printStackTrace(new PrintWriter(trace));
                }
              });
      assertThat(job.explain() + job.plan().toJson() + printed + trace)
          .contains("batch")
          .doesNotContain(SECRET);
    }
  }

  /** Uses two of Beam's names for other things. */
  public interface Cinema extends PipelineOptions {
    String getZone();

    void setZone(String value);

    String getNetwork();

    void setNetwork(String value);
  }

  @Test
  void nameThatIsAlsoBeamsIsTheUsersWhenItsValueIs() {
    DataflowJob job =
        DataflowJob.create()
            .costOptimized(FlexRs.ON)
            .usesOptions(Cinema.class)
            .args("--zone=Europe/Paris", "--network=TV 5");

    assertThat(job.build(Cinema.class).getZone()).isEqualTo("Europe/Paris");
    assertThat(job.onDataflow().check().errors()).isEmpty();
    assertThat(job.onDataflow().explain()).contains("option-shared").doesNotContain("Paris", "TV");
  }

  @UsesOptions(Options.class)
  static class Declaring {}

  @Test
  void buildingAsAnotherInterfaceKeepsTheDeclaredOne() {
    DataflowJob job = DataflowJob.of(Declaring.class).args("--network=shop");

    assertThatThrownBy(() -> job.build(Cinema.class))
        .hasMessageContaining("The option password is required");
    assertThat(job.args("--password=x").build(Cinema.class).as(Options.class).getPassword())
        .isEqualTo("x");
  }
}
