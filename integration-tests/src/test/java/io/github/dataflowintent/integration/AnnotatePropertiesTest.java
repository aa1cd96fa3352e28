package io.github.dataflowintent.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Launches;
import io.github.dataflowintent.processor.testing.Sources;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * What {@code annotate} prints goes through javac and a shell, and must give the launch's settings.
 */
class AnnotatePropertiesTest {
  /** Beam's defaults, which annotations state outright. */
  private static final List<String> DEFAULTS =
      List.of("--streaming=false", "--enableStreamingEngine=false");

  @Provide
  Arbitrary<List<String>> launches() {
    return Launches.any();
  }

  @Property(seed = "14", tries = 80)
  void outputCompilesAndGivesTheLaunchsSettings(@ForAll("launches") List<String> flags) {
    Command run =
        CheckerRun.withInput(
            "", Stream.concat(Stream.of("annotate", "--"), flags.stream()).toList());
    Compilation compilation =
        Sources.javac().compile(JavaFileObjects.forSourceString("Job", run.output()));
    Class<?> annotated = Sources.classIn(Sources.load(compilation), "Job");
    String remaining =
        run.output()
            .split("still gives:\n", -1)[1]
            .split("\n\n", -1)[0]
            .replace("//   ", " ")
            .replace("\n", "");

    List<String> before =
        settings(
            DataflowJob.create()
                .args(
                    flags.stream()
                        .filter(flag -> !flag.startsWith("--query="))
                        .toArray(String[]::new)));
    List<String> after =
        settings(DataflowJob.of(annotated).args(Command.words(remaining).toArray(String[]::new)));

    assertThat(after)
        .as(run.output())
        .containsAll(before)
        .isSubsetOf(Stream.concat(before.stream(), DEFAULTS.stream()).toList());
  }

  private static List<String> settings(DataflowJob job) {
    return JsonParser.parseString(job.plan().toJson())
        .getAsJsonObject()
        .getAsJsonArray("settings")
        .asList()
        .stream()
        .map(setting -> setting.getAsJsonObject().get("flag").getAsString())
        .toList();
  }
}
