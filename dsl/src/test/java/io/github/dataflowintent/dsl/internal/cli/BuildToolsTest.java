package io.github.dataflowintent.dsl.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BuildToolsTest {
  private static final String FLAGS = "--numWorkers=4  --maxNumWorkers=3";

  private static Command check(List<String> command) {
    return CheckerRun.withInput(
        "", Stream.concat(Stream.of("check", "--"), command.stream()).toList());
  }

  static Stream<List<String>> launches() {
    return Stream.of(
        List.of(
            "mvn",
            "-q",
            "compile",
            "exec:java",
            "-Dexec.mainClass=shop.Orders",
            "-Dexec.args=--streaming",
            "-Dexec.args=" + FLAGS + " --query='a, \"b\" c'",
            "-Pdataflow"),
        List.of(
            "./mvnw", "exec:java@run", "-D", "exec.args=--numWorkers=\"4\" '--maxNumWorkers=3'"),
        List.of(
            "mvn.cmd",
            "org.codehaus.mojo:exec-maven-plugin:3.6.3:java",
            "--define=exec.arguments=--numWorkers=4,--maxNumWorkers=3"),
        List.of("./gradlew", ":app:run", "--args=" + FLAGS + " --query=\"a b\""),
        List.of("gradle", "run", "--args", " " + FLAGS),
        List.of("gradle", "clean", "execute", "-DmainClass=shop.Orders", "-Dexec.args=" + FLAGS),
        List.of(
            "sbt",
            "-Dbigquery.project=p",
            "clean",
            "jobs/runMain shop.Orders\n  --numWorkers=4\n  --maxNumWorkers=3 \"--query=a b\""),
        List.of("sbt", "project jobs; run " + FLAGS),
        List.of(
            "java",
            "-Xmx2g",
            "-cp",
            "a.jar:b.jar",
            "--add-opens",
            "java.base/java.nio=ALL-UNNAMED",
            "shop.Orders",
            "--numWorkers=4",
            "--maxNumWorkers=3"),
        List.of(
            "/usr/bin/java", "-jar", "target/orders.jar", "--numWorkers=4", "--maxNumWorkers=3"),
        List.of("--numWorkers=4", "--maxNumWorkers=3"));
  }

  @ParameterizedTest
  @MethodSource("launches")
  void flagsAreFoundAndNothingElseIs(List<String> command) {
    Command run = check(command);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output())
        .containsOnlyOnce("[dataflow:")
        .contains(": ERROR [dataflow:workers-order] --numWorkers=4 is above");
  }

  @Test
  void findingNamesTheMainClass() {
    assertThat(check(launches().findFirst().orElseThrow()).output())
        .startsWith("shop.Orders: ERROR");
  }

  @Test
  void wordsAreSplitAsTheToolSplitsThem() {
    assertThat(
            check(List.of("mvn", "exec:java", "-Dexec.args=--region=us-east1\n --streaming=false"))
                .output())
        .contains("ERROR [dataflow:region-malformed]");
    assertThat(check(List.of("sbt", "run --query=\"a b\"")).output())
        .contains("ERROR [dataflow:flag-syntax]");
  }

  @Test
  void localRunHasNoBill() {
    assertThat(check(List.of("java", "shop.Orders", "--runner=DirectRunner")).output())
        .contains("does not run on Dataflow")
        .doesNotContain("$");
  }

  @Test
  void mavensPropertyIsUnknownAndNotWrong() {
    Command run =
        check(
            List.of(
                "mvn",
                "exec:java",
                "-Dexec.args=--runner=DataflowRunner --project=${gcp.project}"
                    + " --region=${gcp.region} --maxNumWorkers=${cap}"));
    assertThat(run.output())
        .containsOnlyOnce("[dataflow:")
        .contains(
            "NOTE", "--maxNumWorkers holds a property that Maven fills in", "Cost: Not known");
  }

  static Stream<List<String>> unreadable() {
    return Stream.of(
        List.of("mvn", "exec:java"),
        List.of("mvn", "exec:java", "-Dexec.args=--streaming", "--region=us-east1"),
        List.of("gradle", "run", "--args=--streaming", "--maxNumWorkers=9000"),
        List.of("mvn", "exec:java", "-Dexec.args=--streaming ${more}"),
        List.of("mvn", "verify", "-Dexec.args=--streaming"),
        List.of("mvn", "exec:java", "-Dexec.args=--query='a"),
        List.of("gradle", "run", "-Pargs=--streaming"),
        List.of("gradle", "a", "--args=--streaming", "b", "--args=--update"),
        List.of("gradle", "execute", "-Dexec.args=--query='a b'"),
        List.of("sbt", "run", "--streaming"),
        List.of("sbt", "run --streaming; exit"),
        List.of("sbt", "runMain shop.Orders"),
        List.of("java", "@flags.txt"),
        List.of("java", "-jar", "a.jar"),
        List.of("java", "-version"),
        List.of("python", "main.py", "--streaming"),
        List.of("mvn exec:java -Dexec.args=--streaming"));
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void whatCannotBeReadIsWrongUsage(List<String> command) {
    assertThat(check(command).status()).isEqualTo(2);
  }
}
