package io.github.dataflowintent.dsl.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.CheckerRun;
import io.github.dataflowintent.dsl.testing.Command;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
  private static Command check(String json, String... options) {
    return CheckerRun.withInput(
        json.replace('\'', '"'),
        Stream.concat(Stream.of("check", "--request", "-"), Stream.of(options)).toList());
  }

  private static String flex(String environment) {
    return "{'launchParameter': {'jobName': 'orders', 'containerSpecGcsPath': 'gs://specs/a.json',"
        + " 'parameters': {'input_topic': 'hunter2'}, 'environment': {"
        + environment
        + "}}}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'maxWorkers': '5', 'numWorkers': 2.0, 'network': null, 'subnetwork': ''",
        "'autoscalingAlgorithm': 'AUTOSCALING_ALGORITHM_BASIC', 'flexrsGoal': 'FLEXRS_UNSPECIFIED'",
        "'max_workers': 5, 'streaming_mode': 'STREAMING_MODE_AT_LEAST_ONCE', 'dumpHeapOnOom': true"
      })
  void whatTheApiTakesDrawsNothing(String environment) {
    assertThat(check(flex(environment), "--region", "us-east1").output())
        .startsWith("orders: No findings.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'numWorkers': 4, 'max_workers': 3 | \"numWorkers\": 4 is above the cap of 3 from"
            + " \"max_workers\": 3",
        "'flexrsGoal': 'FLEXRS_COST_OPTIMIZED', 'zone': 'us-east1-b' | Remove \"flexrsGoal\":"
            + " \"FLEXRS_COST_OPTIMIZED\", or remove \"zone\": \"us-east1-b\".",
        "'maxNumWorkers': 3 | Write environment.maxWorkers instead.",
        "'autoscalingAlgorithm': 'NONE' | Write one of AUTOSCALING_ALGORITHM_BASIC,"
            + " AUTOSCALING_ALGORITHM_NONE.",
        "'streamingMode': 'STREAMING_MODE_EXACTLY_ONCE', 'additionalExperiments':"
            + " ['streaming_mode_at_least_once'] | streaming-modes-conflict"
      })
  void errorIsInTheRequestsSpelling(String environment, String finding) {
    Command run = check(flex(environment));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output()).contains(finding).doesNotContain("hunter2");
  }

  @Test
  void regionComesFromTheBodyTheOperatorOrTheOption() {
    String zone = "'workerZone': 'europe-west1-b'";
    assertThat(check(flex(zone)).output())
        .contains("the region is in the request's URL", "none with errors");
    assertThat(
            List.of(
                check(flex(zone), "--region=us-east1"),
                check(
                    "{'task_id': 'run', 'location': 'us-east1', 'project_id': 'my-project', 'body':"
                        + " "
                        + flex(zone)
                        + "}"),
                check(
                    "{'jobName': 'a_b', 'gcsPath': 'gs://specs/a', 'location': 'us-east1',"
                        + " 'environment': {"
                        + zone
                        + "}}")))
        .allSatisfy(
            run ->
                assertThat(run.output()).containsOnlyOnce("ERROR").contains("zone-outside-region"));
  }

  @Test
  void whatAirflowFillsInIsUnknown() {
    Command run =
        check(
            flex("'maxWorkers': '{{ params.cap }}', 'additionalUserLabels': {'team': '{{"
                    + " var.value.team }}'}")
                .replace("orders", "orders-{{ ds }}"),
            "--policy",
            CheckerRun.policy("maxWorkers = 20\nrequiredLabels = team"));
    assertThat(run.output())
        .containsOnlyOnce("[dataflow:")
        .contains("environment.maxWorkers is filled in by Airflow");
  }

  @Test
  void whatCannotBeReadIsWrongUsage() {
    assertThat(
            List.of(
                "{}",
                "[]",
                "{'name': 'a', 'steps': []}",
                flex("'maxWorkers': {}"),
                flex("'additionalExperiments': 'a'"),
                flex("'fromALaterApi': 1"),
                "{'jobName': 'a', 'environment': '{{ env }}'}"))
        .allSatisfy(json -> assertThat(check(json).status()).isEqualTo(2));
    assertThat(List.of("null", "{'jobName': '', 'containerSpecGcsPath': null}"))
        .allSatisfy(
            parameter ->
                assertThat(check("{'launchParameter': " + parameter + "}").output())
                    .contains("launch-refused"));
  }
}
