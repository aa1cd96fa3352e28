package io.github.dataflowintent.dsl.internal.cli;

import static io.github.dataflowintent.dsl.testing.CheckerRun.line;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.gson.JsonObject;
import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.Budget;
import io.github.dataflowintent.annotations.Disk;
import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.Flags;
import io.github.dataflowintent.annotations.FlexTemplate;
import io.github.dataflowintent.annotations.Gpu;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.HotKeys;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.PrivateIps;
import io.github.dataflowintent.annotations.Streaming;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.internal.beam.OptionsInterface;
import io.github.dataflowintent.dsl.internal.classfile.ClassFiles;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.TerraformPlans;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.UserOption;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SimpleFunction;
import org.apache.beam.sdk.transforms.Top;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The class path is this module's test classes alone: without Beam, and without the library. */
class PipelineClassTest {
  private static final String CLASSES =
      Path.of(
              URI.create(
                  PipelineClassTest.class
                      .getProtectionDomain()
                      .getCodeSource()
                      .getLocation()
                      .toString()))
          .toString();
  private static final String TRIPWIRE = "EXIT_WHEN_INITIALIZED";
  private static final String FLEX =
      "gcloud dataflow flex-template run a --template-file-gcs-location=gs://specs/a.json ";

  public enum Speed {
    SLOW,
    FAST;

    static {
      trip();
    }
  }

  public interface Shared extends PipelineOptions {
    @Validation.Required
    String getInput();

    void setInput(String path);

    @Validation.Required
    ValueProvider<String> getOutput();

    void setOutput(ValueProvider<String> path);
  }

  public interface Options extends Shared {
    Speed getSpeed();

    void setSpeed(Speed speed);

    List<Integer> getDays();

    void setDays(List<Integer> days);
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Paced {
    Speed value();
  }

  @MinResources(cpu = 4, ramGb = 16)
  @UsesOptions(Options.class)
  abstract static class Base {}

  @Batch
  @FlexTemplate
  @Paced(Speed.FAST)
  @Workers(max = 8)
  @PrivateIps
  static class Orders extends Base {
    static {
      trip();
    }

    @MinResources(ramGb = 30)
    static class Score extends DoFn<String, String> {}
  }

  /** JUnit's own reflection initializes the enum, so this acts only in the checker's JVM. */
  private static void trip() {
    if (System.getenv(TRIPWIRE) != null) {
      throw new AssertionError("A pipeline's code ran.");
    }
  }

  private static Command check(String launch, String... options) {
    return line(
        "check --pipeline "
            + Orders.class.getCanonicalName()
            + " --class-path "
            + CLASSES
            + " "
            + String.join(" ", options)
            + " -- "
            + launch);
  }

  @Test
  void launchIsJudgedWithTheClassAndNoneOfItsCodeRuns() {
    String args =
        "check --pipeline "
            + Orders.class.getName()
            + " --class-path "
            + CLASSES
            + " --policy "
            + CheckerRun.policy("maxWorkers = 10\nprivateIps = true")
            + " -- "
            + FLEX
            + "--parameters input=a,output=b,speed=FAST";
    Command run = Command.java(Map.of(TRIPWIRE, "true"), Checker.class, args.split(" "));
    assertThat(run.status()).as(run.output()).isZero();
    assertThat(run.output()).contains("with 8 workers");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        FLEX
            + "--parameters input=a,output=b --worker-machine-type n2-standard-2 |"
            + " --worker-machine-type=n2-standard-2 has 2 vCPUs and 8 GB, which is less than"
            + " @MinResources(cpu = 4, ramGb = 16) (inherited from Base)",
        FLEX
            + "--parameters input=a,output=b --worker-machine-type n2-standard-4 | less than"
            + " @MinResources(ramGb = 30) on Score",
        FLEX
            + "--parameters output=b | The option input is required, and has no value. Fix: Add"
            + " --parameters=input=<value>.",
        FLEX + "--parameters input=a,output=b,speed=hunter2 | is not one of SLOW, FAST",
        FLEX + "--parameters input=a,output=b,days=hunter2 | is not a whole number",
        FLEX
            + "--parameters input=a,output=b,sped=hunter2 | is not one of the options that Orders"
            + " declares. Dataflow refuses a parameter that the template does not list. Fix: Rename"
            + " it to speed.",
        FLEX + "--parameters input=a,output=b,max_num_workers=5 | Fix: Write --max-workers=5.",
        FLEX + "--parameters input=a,output=b,streaming=true | defeats @Batch",
        FLEX
            + "--parameters input=a,output=b --staging-location gs://my-bucket | ERROR"
            + " [dataflow:bucket-path]",
        "gcloud dataflow jobs run a --gcs-location gs://specs/a | The option output is required",
        "java -jar a.jar --output=b | Add --input=<value>."
      })
  void errorRestsOnTheClass(String launch, String finding) {
    Command run = check(launch);
    assertThat(run.output())
        .containsOnlyOnce("1 with errors")
        .contains(finding)
        .doesNotContain("hunter2");
  }

  @Test
  void classicTemplateWasBuiltWithItsPlainValues() {
    assertThat(
            check("gcloud dataflow jobs run a --gcs-location gs://specs/a --parameters output=b")
                .status())
        .isZero();
  }

  @Test
  void parametersThatAreNotKnownYetMayHoldWhatIsRequired() {
    JsonObject plan =
        TerraformPlans.of(
            List.of(
                TerraformPlans.resource(
                    TerraformPlans.FLEX, "a", "", "after_unknown: {parameters: true}")));
    assertThat(
            CheckerRun.withInput(
                    plan.toString(),
                    List.of(
                        "check",
                        "--terraform",
                        "-",
                        "--pipeline",
                        Orders.class.getName(),
                        "--class-path",
                        CLASSES))
                .output())
        .contains("none with errors", "parameters is known only at apply time");
  }

  @Test
  void policyOnTheClassPathBindsAndExemptsByClass(@TempDir Path folder) throws IOException {
    Path policy =
        Files.createDirectories(folder.resolve("META-INF/dataflow")).resolve("policy.properties");
    Files.writeString(policy, "maxWorkers = 5");
    assertThat(
            check(FLEX + "--parameters input=a,output=b", "--class-path", folder.toString())
                .output())
        .contains("@Workers(max = 8) allows 8 workers");
    Files.writeString(
        policy, "maxWorkers = 5\nexempt." + Orders.class.getCanonicalName() + " = maxWorkers");
    assertThat(
            check(FLEX + "--parameters input=a,output=b", "--class-path", folder.toString())
                .status())
        .isZero();
  }

  @Test
  void classThatCannotBeReadWholeIsWrongUsage(@TempDir Path folder) throws IOException {
    String file = Orders.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(folder.resolve(file).getParent());
    Files.copy(Path.of(CLASSES, file), folder.resolve(file));
    Map<String, String> causes =
        Map.of(
            "shop.Missing --class-path " + CLASSES,
            "There is no class shop.Missing",
            getClass().getName() + " --class-path " + CLASSES,
            "declares no intent",
            Orders.class.getName() + " --class-path " + folder,
            "needs the class " + Base.class.getName(),
            Orders.class.getName() + " --class-path " + CLASSES + File.pathSeparator + "policy.jar",
            "policy.jar, which is neither",
            Orders.class.getName() + " --class-path pom.xml",
            "pom.xml, which is neither",
            Orders.Score.class.getName() + " --class-path " + CLASSES,
            "is a step",
            Sampled.class.getName() + " --class-path " + CLASSES,
            "Add Beam's jars");
    causes.forEach(
        (options, cause) -> {
          Command run = line("check --pipeline " + options + " -- " + FLEX);
          assertThat(run.status()).isEqualTo(2);
          assertThat(run.output()).contains(cause);
        });
  }

  @Batch
  static class Sampled {
    @MinResources(cpu = 8)
    static class Largest extends Top.TopCombineFn<Long, Top.Natural<Long>> {
      Largest() {
        super(1, new Top.Natural<>());
      }
    }
  }

  @Test
  void flagThatTheClassLacksIsAWarningInACommand() {
    Command run = check("java -jar a.jar --input=a --output=b --sped=FAST --saveBaseline=a.json");
    assertThat(run.output())
        .containsOnlyOnce("parameter-unknown")
        .contains("WARNING [dataflow:parameter-unknown] --sped=<value>", "Rename it to speed.");
  }

  public enum Renamed {
    @JsonProperty("a")
    A
  }

  public enum Shape {
    ROUND,
    FLAT
  }

  public interface Lax extends PipelineOptions {
    ValueProvider<String> getOutput();
  }

  public interface EveryType extends Lax, Shared {
    DayOfWeek getDay();

    @Override
    String getInput();

    @Validation.Required(groups = {"a", "b"})
    Long getLimit();

    @Default.Integer(1)
    Integer getCount();

    boolean isDry();

    double[] getRates();

    Set<Shape> getShapes();

    ValueProvider<List<Long>> getIds();

    List<List<String>> getRows();

    Map<String, String> getHeaders();

    Renamed getRenamed();

    String getRegion();
  }

  @Streaming(mode = StreamingMode.AT_LEAST_ONCE, engine = true)
  @Flags({"--a=1", "--b=2"})
  @HighFanOut(after = {})
  @Budget(usdPerHour = 2.5)
  @Disk(type = DiskType.PD_SSD)
  @UsesOptions(EveryType.class)
  static class Everything {
    @HotKeys
    abstract static class Total extends Combine.BinaryCombineLongFn {}

    static class Sum extends Total {
      @Override
      public long apply(long left, long right) {
        return left + right;
      }

      @Override
      public long identity() {
        return 0;
      }
    }

    @Gpu(count = 2)
    static class Label extends SimpleFunction<String, String> {
      @Override
      public String apply(String text) {
        return text;
      }
    }
  }

  @Test
  void classFilesSayWhatReflectionDoes() {
    JobInputs loaded = OptionsInterface.describe(Everything.class);
    assertThat(loaded.steps()).hasSize(2);
    for (String path : List.of(CLASSES, System.getProperty("java.class.path"))) {
      JobInputs compiled = ClassFiles.describe(List.of(path), Everything.class.getName());
      assertThat(compiled.pipeline()).isEqualTo(loaded.pipeline());
      assertThat(compiled.steps()).isEqualTo(loaded.steps());
      assertThat(compiled.userOptions().byName().values())
          .filteredOn(UserOption::own)
          .containsExactlyElementsOf(
              loaded.userOptions().byName().values().stream().filter(UserOption::own).toList());
    }
  }
}
