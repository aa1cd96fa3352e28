package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.policy.PolicyKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The team's policies as they stand for one job.
 *
 * @param all each without the keys that the job's class is exempt from
 * @param bind whether the job is held to them
 */
public record Policies(List<Policy> all, boolean bind) {
  public static Policies of(ResolvedJob job) {
    ClassIntent pipeline = job.inputs().pipeline();
    List<Policy> all = new ArrayList<>(job.given().team().policies());
    if (pipeline != null && !all.isEmpty()) {
      all.replaceAll(policy -> policy.forClass(pipeline.owner().name()));
    }
    // A step that is compiled by itself may belong to a pipeline that is exempt.
    boolean bind = job.moment() == Moment.COMPILE ? pipeline != null : !job.isOffDataflow();
    return new Policies(all, bind);
  }

  /** Returns a policy that makes the rule's findings errors, which no waiver lifts. */
  public @Nullable Policy raising(String ruleId) {
    return bind ? listing(PolicyKey.ERRORS, ruleId) : null;
  }

  /** Returns whether the rule is waived for everyone, on any runner. */
  public boolean allow(String ruleId) {
    return listing(PolicyKey.ALLOW, ruleId) != null;
  }

  private @Nullable Policy listing(PolicyKey key, String ruleId) {
    for (Policy policy : all) {
      if (policy.items(key).contains(ruleId)) {
        return policy;
      }
    }
    return null;
  }

  /** Returns whether a policy that binds the job has the key. */
  public boolean have(PolicyKey key) {
    return bind && all.stream().anyMatch(policy -> !policy.items(key).isEmpty());
  }

  int mostWorkers() {
    return all.stream()
        .map(policy -> policy.limit(PolicyKey.MAX_WORKERS))
        .filter(Objects::nonNull)
        .mapToInt(BigDecimal::intValue)
        .min()
        .orElse(Integer.MAX_VALUE);
  }
}
