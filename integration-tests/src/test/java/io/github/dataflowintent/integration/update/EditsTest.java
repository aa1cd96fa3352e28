package io.github.dataflowintent.integration.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles each edit of one job, has the Dataflow runner translate it, and checks it against the
 * job's baseline.
 */
class EditsTest {
  @TempDir static Path folder;

  /** The job before any edit, on one runner. */
  private record Deployed(int runner, Path baseline, Submission sent) {
    static Deployed of(Build build, int runner) {
      Path baseline = folder.resolve("v" + runner + ".json");
      return new Deployed(
          runner, baseline, build.launch(flags(runner, "--saveBaseline=" + baseline)));
    }
  }

  private static String[] flags(int runner, String... more) {
    return Stream.concat(
            Stream.of(runner == 2 ? "--experiments=use_runner_v2" : "", "--jobName=orders"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  private static String source() throws IOException {
    return Files.readString(Edit.FOLDER.resolve("Job.java.txt"));
  }

  @TestFactory
  Stream<DynamicTest> editHasItsGradeOnBothRunners() throws IOException {
    String source = source();
    Build original = Build.of(source);
    List<Deployed> deployments = List.of(Deployed.of(original, 1), Deployed.of(original, 2));
    return Edit.all().stream()
        .map(
            edit ->
                dynamicTest(
                    edit.title(),
                    () -> {
                      Build edited = Build.of(edit.applyTo(source));
                      for (Deployed deployed : deployments) {
                        check(edit, edited, deployed);
                      }
                    }));
  }

  private static void check(Edit edit, Build edited, Deployed deployed) throws IOException {
    int runner = deployed.runner();
    String check = "--checkBaseline=" + deployed.baseline();
    Plan plan = edited.plan(flags(runner, check));
    assertThat(Baselines.grades(plan))
        .as("v%d: %s", runner, Baselines.findings(plan))
        .isEqualTo(edit.findings('=', runner));

    Path saved = folder.resolve("edited.json");
    Submission sent = edited.launch(flags(runner, "--saveBaseline=" + saved));
    assertThat(Baselines.names(saved))
        .as("v%d", runner)
        .allMatch(name -> sent.sends(name) || name.contains("<lambda>"));
    assertThat(Files.mismatch(saved, deployed.baseline()) < 0)
        .as("same bytes on v%d", runner)
        .isEqualTo(edit.marked('=', runner).orElseThrow().equals("same"));

    List<String> offered = Baselines.mappingFlags(plan);
    assertThat(offered)
        .hasSize(
            Baselines.grades(plan).stream()
                    .anyMatch(grade -> grade.matches(".*(step-gone|name-taken)"))
                ? 1
                : 0);
    for (String mapping : offered) {
      edit.marked('>', runner)
          .ifPresent(
              expected -> assertThat(mapping).isEqualTo("--transformNameMapping=" + expected));
      assertThat(Baselines.entries(mapping).keySet()).allMatch(deployed.sent()::sends);
      assertThat(Baselines.entries(mapping).values())
          .allMatch(name -> name.isEmpty() || sent.sends(name));
      Plan mapped = edited.plan(flags(runner, check, mapping));
      assertThat(Baselines.grades(mapped))
          .as("v%d, mapped: %s", runner, Baselines.findings(mapped))
          .isEqualTo(edit.findings('~', runner));
    }
  }
}
