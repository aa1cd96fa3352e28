package io.github.dataflowintent.dsl.testing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.api.services.dataflow.model.Job;
import com.google.api.services.dataflow.model.WorkerPool;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.model.pipeline.v1.RunnerApi;

/** What Beam's client sends to Dataflow: the job, and the pipeline proto that it points to. */
public record Submission(Job job, RunnerApi.Pipeline proto) {
  public WorkerPool pool() {
    return job.getEnvironment().getWorkerPools().get(0);
  }

  public List<String> experiments() {
    return requireNonNullElse(job.getEnvironment().getExperiments(), List.of());
  }

  public List<String> serviceOptions() {
    return requireNonNullElse(job.getEnvironment().getServiceOptions(), List.of());
  }

  /** Returns the names of all transforms in the proto. */
  public Set<String> names() {
    return transforms().map(RunnerApi.PTransform::getUniqueName).collect(toSet());
  }

  /** Returns the names of the steps that Runner v1 reads; there are none on Runner v2. */
  public List<String> v1Steps() {
    return requireNonNullElse(
            job.getSteps(), List.<com.google.api.services.dataflow.model.Step>of())
        .stream()
        .map(step -> step.getProperties().get("user_name"))
        .map(name -> String.valueOf(name instanceof Map<?, ?> boxed ? boxed.get("value") : name))
        .toList();
  }

  /** Returns the names of the {@code Redistribute} transforms in the proto. */
  public List<String> redistributes() {
    return transforms()
        .filter(
            step -> step.getSpec().getUrn().equals("beam:transform:redistribute_arbitrarily:v1"))
        .map(RunnerApi.PTransform::getUniqueName)
        .sorted()
        .toList();
  }

  /** Returns each distinct set of hints in the environments of the step's leaves, by short name. */
  public Set<Map<String, String>> hintsOf(String step) {
    return transforms()
        .filter(leaf -> leaf.getSubtransformsCount() == 0 && !leaf.getEnvironmentId().isEmpty())
        .filter(leaf -> (leaf.getUniqueName() + "/").startsWith(step + "/"))
        .filter(
            leaf ->
                !leaf.getUniqueName().substring(step.length()).matches(".*/(Redistribute|Lanes).*"))
        .map(this::hints)
        .collect(toSet());
  }

  private Map<String, String> hints(RunnerApi.PTransform leaf) {
    Map<String, String> hints = new TreeMap<>();
    proto
        .getComponents()
        .getEnvironmentsOrThrow(leaf.getEnvironmentId())
        .getResourceHintsMap()
        .forEach((urn, value) -> hints.put(urn.split(":", -1)[2], value.toStringUtf8()));
    return hints;
  }

  private Stream<RunnerApi.PTransform> transforms() {
    return proto.getComponents().getTransformsMap().values().stream();
  }

  /** Returns whether the job's runner gets a step with this name, or one inside what has it. */
  public boolean sends(String name) {
    return (v1Steps().isEmpty() ? names().stream() : v1Steps().stream())
        .anyMatch(sent -> (sent + "/").startsWith(name + "/"));
  }
}
