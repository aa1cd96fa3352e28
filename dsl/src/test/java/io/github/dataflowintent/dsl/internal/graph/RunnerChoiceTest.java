package io.github.dataflowintent.dsl.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Submission;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.beam.model.expansion.v1.ExpansionApi;
import org.apache.beam.model.pipeline.v1.Endpoints;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.util.construction.ExpansionServiceClient;
import org.apache.beam.sdk.util.construction.ExpansionServiceClientFactory;
import org.apache.beam.sdk.util.construction.External;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which runner a job gets, and what reaches Runner v1. */
class RunnerChoiceTest {
  private static final DataflowJob ON_V1 =
      DataflowJob.batch().args("--experiments=disable_runner_v2");

  private static Submission submit(DataflowJob job, Shape shape) {
    return Trial.submission(IntentPipeline::create, job, in -> shape.apply("Step", in));
  }

  @Test
  void switchIsReportedUnlessItIsTheUsersOwn() {
    UnaryOperator<PCollection<Long>> graph = in -> Shape.PAR_DO.apply("Step", in);

    assertThat(Trial.plan(DataflowJob.batch(), graph).report().findings())
        .filteredOn(finding -> finding.rule().equals("runner-v2-chosen"))
        .extracting(Finding::step)
        .containsExactly("Step");
    assertThat(
            Plans.rules(Trial.plan(DataflowJob.batch().args("--experiments=use_runner_v2"), graph)))
        .doesNotContain("runner-v2-chosen");
  }

  @Batch
  static class Base {
    @MinResources(ramGb = 64)
    static class Unused extends WiringTest.Same {}
  }

  static class Derived extends Base {}

  @Test
  void inheritedStepThatIsNotAppliedSwitchesNothing() {
    Submission sent =
        Trial.submission(
            IntentPipeline::create,
            DataflowJob.of(Derived.class),
            in -> Shape.keyed("Step", in).apply(ParDo.of(new WiringTest.Remember())));

    assertThat(sent.experiments()).doesNotContain("use_runner_v2");
  }

  @Test
  void batchJobWithStateIsNotSwitched() {
    assertThatThrownBy(() -> submit(DataflowJob.batch(), Shape.STATEFUL))
        .hasMessageContainingAll("runner-v2-stateful-batch", "\"Step\"");
  }

  @ParameterizedTest
  @EnumSource(Shape.class)
  void withRunnerV2OffHintsArriveOrTheJobIsToldWhyNot(Shape shape) {
    boolean arrives =
        Set.of(Shape.OUTPUT_TAGS, Shape.MAP, Shape.FLAT_MAP, Shape.COMPOSITE, Shape.LIST_INPUT)
            .contains(shape);
    if (!arrives) {
      assertThatThrownBy(() -> submit(ON_V1, shape)).hasMessageContaining("wiring-needs-runner-v2");
      return;
    }
    Submission sent = submit(ON_V1, shape);

    assertThat(sent.experiments()).doesNotContain("use_runner_v2");
    assertThat(sent.job().getSteps())
        .filteredOn(
            step ->
                step.getKind().equals("ParallelDo")
                    && step.getProperties()
                        .get("user_name")
                        .toString()
                        .matches(".*=Step/(?!.*Redistribute).*"))
        .isNotEmpty()
        .allMatch(
            step -> step.getProperties().get("resource_hints").toString().contains("32000000000"));
  }

  @Test
  void planOmitsWaivedWiringThatRunnerV1Loses() {
    UnaryOperator<PCollection<Long>> graph =
        in -> {
          in.apply("Total", Sum.longsGlobally().asSingletonView());
          return Shape.PAR_DO.apply("Step", in);
        };
    Function<DataflowJob, String> plan =
        job -> Trial.plan(job.hotKeys(64, "Total").allow("wiring-needs-runner-v2"), graph).toJson();

    assertThat(plan.apply(DataflowJob.batch())).contains("HOT_KEY_FANOUT", "min_ram=32GB");
    assertThat(plan.apply(ON_V1))
        .contains("REDISTRIBUTE")
        .doesNotContain("HOT_KEY_FANOUT", "min_ram");
  }

  @Test
  void upgradedTransformBringsRunnerV2ByItself() {
    DataflowJob job =
        DataflowJob.streaming()
            .args("--sdkContainerImage=ours:1", "--transformsToOverride=beam:transform:example:v1");

    assertThat(job.check().errors()).isEmpty();
  }

  @Test
  void crossLanguageStepBringsRunnerV2ByItself() {
    DataflowJob job = DataflowJob.streaming().args("--sdkContainerImage=ours:1");
    ExpansionServiceClient service =
        new ExpansionServiceClient() {
          @Override
          public ExpansionApi.ExpansionResponse expand(ExpansionApi.ExpansionRequest request) {
            String input = request.getTransform().getInputsMap().values().iterator().next();
            return ExpansionApi.ExpansionResponse.newBuilder()
                .setComponents(
                    request.getComponents().toBuilder()
                        .putPcollections(
                            "output", request.getComponents().getPcollectionsOrThrow(input)))
                .setTransform(request.getTransform().toBuilder().putOutputs("0", "output"))
                .build();
          }

          @Override
          public ExpansionApi.DiscoverSchemaTransformResponse discover(
              ExpansionApi.DiscoverSchemaTransformRequest request) {
            return ExpansionApi.DiscoverSchemaTransformResponse.getDefaultInstance();
          }

          @Override
          public void close() {}
        };
    ExpansionServiceClientFactory services =
        new ExpansionServiceClientFactory() {
          @Override
          public ExpansionServiceClient getExpansionServiceClient(
              Endpoints.ApiServiceDescriptor endpoint) {
            return service;
          }

          @Override
          public void close() {}
        };
    UnaryOperator<PCollection<Long>> foreign =
        in -> {
          in.apply(
              "Python",
              External.of("beam:transform:example:v1", new byte[0], "127.0.0.1:0", services)
                  .withMultiOutputs());
          return in;
        };

    assertThat(Trial.plan(job, foreign).report().errors()).isEmpty();
    assertThatThrownBy(() -> Trial.submission(IntentPipeline::create, job, in -> in))
        .hasMessageContaining("runner-v2-required");
  }
}
