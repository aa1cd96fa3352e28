package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.read.InputRules;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.update.UpdateChecks;
import io.github.dataflowintent.engine.update.UpdateRules;
import io.github.dataflowintent.engine.wiring.WiringRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The rules on one topic, and the check that reports them. */
public record Topic(RuleSet rules, BiConsumer<ResolvedJob, Reporter> check) {
  /** Every topic, in the order of a report and of the manual. */
  public static final List<Topic> ALL =
      List.of(
          new Topic(InputRules.RULES, BlankValues::check),
          new Topic(TeamFiles.RULES, PolicyRules::check),
          new Topic(IntentRules.RULES, IntentRules::check),
          new Topic(UserOptionRules.RULES, UserOptionRules::check),
          new Topic(FlexRsRules.RULES, FlexRsRules::check),
          new Topic(HintRules.RULES, HintRules::check),
          new Topic(AutoVmRules.RULES, AutoVmRules::check),
          new Topic(PrimeRules.RULES, PrimeRules::check),
          new Topic(StreamingRules.RULES, StreamingRules::check),
          new Topic(WorkerRules.RULES, WorkerRules::check),
          new Topic(CostRules.RULES, CostRules::check),
          new Topic(ThreadRules.RULES, ThreadRules::check),
          new Topic(RunnerRules.RULES, RunnerRules::check),
          new Topic(GpuRules.RULES, GpuRules::check),
          new Topic(MachineRules.RULES, MachineRules::check),
          new Topic(DiskRules.RULES, DiskRules::check),
          new Topic(LocationRules.RULES, LocationRules::check),
          new Topic(NetworkRules.RULES, NetworkRules::check),
          new Topic(IdentityRules.RULES, IdentityRules::check),
          new Topic(FeatureRules.RULES, FeatureRules::check),
          new Topic(BigQueryRules.RULES, BigQueryRules::check),
          new Topic(BigQueryIoRules.RULES, BigQueryIoRules::check),
          new Topic(FileSinkRules.RULES, FileSinkRules::check),
          new Topic(PubsubRules.RULES, PubsubRules::check),
          new Topic(KafkaRules.RULES, KafkaRules::check),
          new Topic(JdbcRules.RULES, JdbcRules::check),
          new Topic(WiringRules.RULES, LostWiring::check),
          new Topic(ConcurrencyRules.RULES, ConcurrencyRules::check),
          new Topic(GraphRules.RULES, GraphRules::check),
          new Topic(StartRules.RULES, StartRules::check),
          new Topic(UpdateRules.RULES, UpdateChecks::check),
          new Topic(VersionRules.RULES, VersionRules::check),
          new Topic(BuildRules.RULES, BuildRules::check),
          new Topic(DeploymentRules.RULES, DeploymentRules::check),
          // Last, because it looks at what the others found.
          new Topic(Waivers.RULES, Waivers::check));

  /** Returns every rule. */
  public static Stream<Rule> allRules() {
    return ALL.stream().flatMap(topic -> topic.rules.rules().stream());
  }

  /** Returns every rule by its id, in the same order. */
  static Map<String, Rule> rulesById() {
    Map<String, Rule> rules = new LinkedHashMap<>();
    allRules().forEach(rule -> rules.put(rule.id(), rule));
    return rules;
  }

  public static boolean isRule(String id) {
    return allRules().anyMatch(rule -> rule.id().equals(id));
  }
}
