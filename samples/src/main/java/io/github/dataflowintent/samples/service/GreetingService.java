package io.github.dataflowintent.samples.service;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import org.apache.beam.sdk.PipelineResult;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;

/** Launches {@link Greetings} on request. Threads share its one builder. */
@Dependent
public class GreetingService {
  private final GreetingsOptionsBuilder configured;

  @Inject
  GreetingService(GreetingsOptionsBuilder configured) {
    this.configured = configured;
  }

  /** Launches one job, and waits for it. */
  public PipelineResult.State launch(String output) {
    return Greetings.run(configured.output(output).build()).waitUntilFinish();
  }

  /** Boots the container, and launches a job for each output file in the arguments. */
  public static void main(String[] args) {
    try (WeldContainer container = new Weld().initialize()) {
      for (String output : args) {
        System.out.println(container.select(GreetingService.class).get().launch(output));
      }
    }
  }
}
