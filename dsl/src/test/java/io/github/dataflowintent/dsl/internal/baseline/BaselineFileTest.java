package io.github.dataflowintent.dsl.internal.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineFileTest {
  @TempDir Path folder;

  private String saved() throws IOException {
    return Files.readString(Counts.save(folder.resolve("saved.json")));
  }

  private Plan check(String text, Charset charset, String... flags) throws IOException {
    return Counts.check(Files.write(folder.resolve("copy.json"), text.getBytes(charset)), flags);
  }

  private String refusalOf(String text) throws IOException {
    Plan plan = check(text, UTF_8);
    assertThat(plan.report().errors()).hasSize(1);
    assertThat(plan.toString()).doesNotContain("no known incompatibility");
    return plan.report().errors().get(0).toString();
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true"})
  void fileFromWindowsGivesTheSameResult(Charset charset, boolean marked) throws IOException {
    for (String text : List.of(saved(), saved().replace("\"Count\"", "\"Zählen\""))) {
      String windows = (marked ? "\uFEFF" : "") + text.replace("\n", "\r\n");
      assertThat(check(windows, charset).toString()).isEqualTo(check(text, UTF_8).toString());
    }
  }

  @Test
  void fileThatIsCutAnywhereIsRefused() throws IOException {
    String whole = saved().strip();
    for (int end = 1; end < whole.length(); end += 37) {
      assertThat(refusalOf(whole.substring(0, end)))
          .contains("baseline-unreadable")
          .containsPattern("cut short|damaged");
    }
  }

  @Test
  void damageIsNamed() throws IOException {
    String saved = saved();
    assertThat(refusalOf("")).contains("the file is empty");
    assertThat(refusalOf(Counts.check("absent").toJson())).contains("is not a baseline");
    assertThat(refusalOf(saved.replaceFirst("\n", "\n<<<<<<< HEAD\n")))
        .contains("damaged near line 2");
    assertThat(refusalOf(saved + saved)).contains("damaged");
    assertThat(refusalOf(saved.replace("\"Window\" :", "\"Ticks\" :")))
        .contains("damaged near line");
    assertThat(refusalOf(saved.replace("\"Window\" :", "\"Windows\" :")))
        .contains("it lacks \"Window\"");
    assertThat(refusalOf(saved.replace("\"coder\"", "\"codec\""))).contains("damaged near line");
    assertThat(refusalOf(saved.replace("\"prime\" : false,", ""))).contains("damaged near line");
    assertThat(refusalOf(saved.replace("\"prime\" : false", "\"prime\" : null")))
        .contains("damaged near line");
  }

  @Test
  void someOtherFileIsNotQuoted() throws IOException {
    for (String text :
        List.of(
            "password=hunter2", "hunter2", "{\"hunter2\": 1, \"hunter2\": 2}", "[\"hunter2\"]")) {
      assertThat(refusalOf(text)).contains("baseline-unreadable").doesNotContain("hunter2");
    }
  }

  @Test
  void newerFormatAsksForANewerLibraryWhateverElseItHolds() throws IOException {
    assertThat(refusalOf("{\"baselineVersion\": 2, \"graph\": []}"))
        .contains("baseline-newer", "format 2", "Upgrade");
  }

  @Test
  void missingFileIsToldFromAFolderAndFromAHugeFile() throws IOException {
    assertThat(Baselines.grades(Counts.check(folder.resolve("*.json"))))
        .containsExactly("ERROR baseline-missing");
    assertThat(Baselines.grades(Counts.check(folder))).containsExactly("ERROR baseline-unreadable");
    assertThat(Baselines.grades(Counts.check("nowhere://bucket/a.json")))
        .containsExactly("ERROR baseline-unreadable");
    assertThat(refusalOf(" ".repeat(20_000_001))).contains("limit of 20 MB");
  }

  @Test
  void anotherBeamAsksForTheVersionOfTheFirstJob() throws IOException {
    String older = saved().replace(ReleaseInfo.getReleaseInfo().getVersion(), "2.60.0");
    assertThat(Baselines.findings(check(older, UTF_8)))
        .singleElement()
        .asString()
        .contains("update-beam-version", "--updateCompatibilityVersion=2.60.0");
    assertThat(Baselines.findings(check(older, UTF_8, "--updateCompatibilityVersion=2.60.0")))
        .isEmpty();
    assertThat(Baselines.findings(check(older.replace("2.60.0", "2.199.0"), UTF_8)))
        .singleElement()
        .asString()
        .contains("Build with Beam 2.199.0");
  }
}
