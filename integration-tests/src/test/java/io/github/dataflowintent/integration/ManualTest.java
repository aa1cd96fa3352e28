package io.github.dataflowintent.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Team;
import io.github.dataflowintent.engine.policy.PolicyKey;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.processor.testing.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Pattern CLASS =
      Pattern.compile("^(?:public )?class (\\w+)", Pattern.MULTILINE);

  @Test
  void everyJavaSnippetCompiles() {
    List<JavaFileObject> files = new ArrayList<>();
    for (String page : Manual.pages()) {
      for (String snippet : Manual.snippets(page, "java")) {
        Matcher declared = CLASS.matcher(snippet);
        String wrapper = "Snippet" + files.size();
        files.add(
            declared.find()
                ? Sources.file("manual." + declared.group(1), snippet)
                : Sources.file(
                    "manual." + wrapper,
                    "class " + wrapper + " { void run(String[] args) {\n" + snippet + "}}"));
      }
    }
    Compilation compilation = Sources.javac().compile(files);
    assertThat(files).hasSizeGreaterThan(5);
    assertThat(compilation.errors()).isEmpty();
    assertThat(compilation.warnings()).isEmpty();
  }

  @Test
  void readmesErrorIsWhatJavacSays() {
    Compilation compilation =
        Sources.javac().compile(Sources.file("manual.Orders", Manual.invalidOrders()));
    assertThat(Sources.messages(compilation.errors()))
        .containsExactly("1: " + Manual.errorOfInvalidOrders());
  }

  @Test
  void costPageShowsARealPlanAndAFileThatIsRead() {
    DataflowJob job = DataflowJob.streaming().machineType("n2-standard-4").maxWorkers(10);

    assertThat(job.region("us-central1").explain())
        .endsWith(Manual.snippets("docs/cost.md", "text").get(0));
    assertThat(
            Team.withPrices(Manual.snippets("docs/cost.md", "tsv").get(0))
                .get(job.region("europe-west4")::plan)
                .cost()
                .isCeiling())
        .isTrue();
    assertThat(Manual.text("docs/cost.md")).contains(Item.ids());
  }

  @Test
  void policyPageShowsAValidFileWithEveryKey() {
    String file = Manual.snippets("docs/policy.md", "properties").get(0);

    assertThat(Team.withPolicy(file).get(DataflowJob.batch()::check).findings())
        .extracting(Finding::rule)
        .containsOnly("policy-breach");
    assertThat(PolicyKey.values()).allSatisfy(key -> assertThat(file).contains(key + " = "));
  }

  @Test
  void checkerPageShowsWhatItsCommandsPrint() {
    List<String> commands = Manual.snippets("docs/checker.md", "sh");
    assertThat(
            Stream.of(commands.get(0), commands.get(commands.size() - 1))
                .map(
                    command ->
                        CheckerRun.withInput(
                                "", Command.words(command.replace("java -jar checker.jar", "")))
                            .output()))
        .containsExactlyElementsOf(Manual.snippets("docs/checker.md", "text"));
  }

  @Test
  void linksBetweenPagesLeadSomewhere() {
    for (String page : Manual.pages()) {
      Matcher link =
          Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]+))?\\)").matcher(Manual.text(page));
      while (link.find()) {
        String target =
            link.group(1).isEmpty() ? page : Path.of(page).resolveSibling(link.group(1)).toString();
        assertThat(Path.of("..", target)).as("%s in %s", link.group(), page).exists();
        if (link.group(2) != null) {
          List<String> anchors =
              Manual.text(target)
                  .lines()
                  .filter(line -> line.startsWith("#"))
                  .map(Manual::anchor)
                  .toList();
          assertThat(anchors).as("%s in %s", link.group(), page).contains(link.group(2));
        }
      }
    }
  }
}
