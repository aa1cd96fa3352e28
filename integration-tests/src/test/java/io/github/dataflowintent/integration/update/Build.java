package io.github.dataflowintent.integration.update;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Submission;
import io.github.dataflowintent.processor.testing.Sources;

/** One compilation of a class {@code test.Job}, whose method {@code graph} applies its steps. */
record Build(ClassLoader classes) {
  static Build of(String source) {
    return new Build(
        Sources.load(
            com.google.testing.compile.Compiler.javac()
                .withOptions("-proc:none")
                .compile(Sources.file("test.Job", source))));
  }

  private void run(String... flags) {
    Sources.withContext(
        classes,
        () -> {
          IntentPipeline pipeline =
              IntentPipeline.create(
                  DataflowJob.of(Sources.classIn(classes, "test.Job"))
                      .args(OfflineDataflow.flags(flags))
                      .build());
          Sources.call(classes, "test.Job", "graph", pipeline);
          return pipeline.run();
        });
  }

  Plan plan(String... flags) {
    return DryRun.of(() -> run(flags));
  }

  /** Has the real Dataflow runner translate the job. */
  Submission launch(String... flags) {
    return OfflineDataflow.capture(() -> run(flags));
  }
}
