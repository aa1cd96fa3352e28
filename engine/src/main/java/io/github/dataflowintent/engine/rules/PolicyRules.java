package io.github.dataflowintent.engine.rules;

import static java.util.stream.Collectors.toMap;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.ClassIntent;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.policy.PolicyKey;
import io.github.dataflowintent.engine.read.Json;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.resolve.BudgetCap;
import io.github.dataflowintent.engine.resolve.Policies;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.WorkerPlace;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds a job to one policy. A value that breaks it is an error at once; one that is missing, at
 * launch.
 */
record PolicyRules(ResolvedJob job, Policy policy, Reporter out) {

  static void check(ResolvedJob job, Reporter out) {
    job.given().team().policies().forEach(policy -> checkRuleIds(policy, out));
    Policies policies = Policies.of(job);
    if (policies.bind()) {
      policies.all().forEach(policy -> new PolicyRules(job, policy, out).check());
    }
  }

  private static void checkRuleIds(Policy policy, Reporter out) {
    Map<String, Rule> rules = Topic.rulesById();
    for (PolicyKey key : List.of(PolicyKey.ERRORS, PolicyKey.ALLOW)) {
      for (String id : policy.items(key)) {
        Rule rule = rules.get(id);
        if (rule == null) {
          out.report(TeamFiles.BAD_POLICY, policy)
              .problem(
                  "%s has \"%s\" for %s, which names no rule.",
                  policy.file(), Text.excerpt(id), key)
              .fix(() -> Waivers.renaming(id, rules.keySet()));
        } else if (key == PolicyKey.ALLOW
            && (rule.waivable() == Rule.Waivable.NEVER
                || policy.items(PolicyKey.ERRORS).contains(id))) {
          out.report(TeamFiles.BAD_POLICY, policy)
              .problem(
                  "%s has %s for %s, but %s.",
                  policy.file(),
                  id,
                  key,
                  rule.waivable() == Rule.Waivable.NEVER
                      ? "that rule cannot be waived"
                      : "for errors too")
              .fix("Remove it from %s.", key);
        }
      }
    }
  }

  private void check() {
    checkRegions();
    checkSeries();
    checkLimits();
    checkLabels();
    Setting publicIps = job.on(Keys.PUBLIC_IPS);
    if (publicIps != null && policy.requires(PolicyKey.PRIVATE_IPS)) {
      breach(
          PolicyKey.PRIVATE_IPS,
          publicIps,
          publicIps + " gives workers public addresses",
          "Write " + publicIps.rewrite(false));
    }
    require(
        PolicyKey.PRIVATE_IPS, Keys.PUBLIC_IPS, "workers get public addresses by default", "false");
    require(
        PolicyKey.REQUIRE_SERVICE_ACCOUNT,
        Keys.SERVICE_ACCOUNT,
        "no service account is given",
        "<name>@<project>.iam.gserviceaccount.com");
    require(
        PolicyKey.REQUIRE_KMS_KEY,
        Keys.KMS_KEY,
        "no key is given",
        "projects/<project>/locations/<region>/keyRings/<ring>/cryptoKeys/<key>");
  }

  private void require(PolicyKey key, Key setting, String what, String example) {
    if (policy.requires(key) && job.get(setting) == null) {
      missing(key, what, "Add " + setting.flag(example));
    }
  }

  private void checkRegions() {
    List<String> allowed = policy.items(PolicyKey.REGIONS);
    if (allowed.isEmpty()) {
      return;
    }
    Setting region = job.get(Keys.REGION);
    if (region == null) {
      missing(PolicyKey.REGIONS, "no region is given", "Add " + Keys.REGION.flag(allowed.get(0)));
    } else if (!allowed.contains(region.value())) {
      breach(
          PolicyKey.REGIONS,
          region,
          region + " is not one of them",
          "Write " + region.rewrite(allowed.get(0)));
      return;
    }
    for (WorkerPlace place : WorkerPlace.of(job)) {
      if (!allowed.contains(place.region())) {
        breach(
            PolicyKey.REGIONS,
            place.setting(),
            place.setting() + " puts the workers in another region",
            "Remove " + place.setting());
      }
    }
  }

  private void checkSeries() {
    List<String> allowed = policy.items(PolicyKey.MACHINE_SERIES);
    if (allowed.isEmpty()) {
      return;
    }
    AllowedMachines machines = new AllowedMachines(job, allowed);
    Setting prime = job.on(Keys.PRIME);
    Setting type = job.get(Keys.MACHINE_TYPE);
    if (prime != null) {
      breach(
          PolicyKey.MACHINE_SERIES,
          prime,
          prime + " leaves the machines to Dataflow",
          "Remove " + prime);
    } else if (type == null) {
      missing(
          PolicyKey.MACHINE_SERIES,
          "no machine type is named, so Dataflow would choose one",
          "Add " + Keys.MACHINE_TYPE.flag(machines.example()));
    } else if (machines.include(type.value())) {
      for (Setting request : machines.requestsForOthers()) {
        breach(
            PolicyKey.MACHINE_SERIES,
            request,
            request + " needs another machine than " + type.value(),
            "Name a machine type that meets it, or remove it");
      }
    } else if (type.derived()) {
      // The launch may still name a type in place of the one that the library chose.
      missing(
          PolicyKey.MACHINE_SERIES,
          type + " becomes the machine type " + type.value(),
          "Add " + Keys.MACHINE_TYPE.flag(machines.example()));
    } else {
      breach(
          PolicyKey.MACHINE_SERIES,
          type,
          type + " is of another series",
          "Write " + type.rewrite(machines.example()));
    }
  }

  private void checkLimits() {
    BigDecimal workers = policy.limit(PolicyKey.MAX_WORKERS);
    Overrun tooMany = workers == null ? null : Overrun.ofWorkers(job, workers.intValue());
    if (tooMany != null) {
      breach(PolicyKey.MAX_WORKERS, tooMany.cause(), tooMany.what(), tooMany.fix());
    }
    BigDecimal usd = policy.limit(PolicyKey.MAX_USD_PER_HOUR);
    Overrun tooDear = usd == null ? null : Overrun.ofCost(job, usd.doubleValue());
    if (usd != null && tooDear != null) {
      Setting cause = tooDear.cause();
      breach(
          PolicyKey.MAX_USD_PER_HOUR,
          cause,
          tooDear.what(),
          cause != null
                  && cause.equals(BudgetCap.in(job))
                  && job.intent().valueOr(Attribute.BUDGET, 0.0) > usd.doubleValue()
              ? "Write " + cause.origin().with(usd)
              : tooDear.fix());
    }
  }

  private void checkLabels() {
    List<String> lacking =
        policy.items(PolicyKey.REQUIRED_LABELS).stream()
            .filter(
                name -> {
                  Setting label = job.get(new Key(Key.LABELS, name));
                  return label == null || label.value().isBlank();
                })
            .toList();
    if (!lacking.isEmpty()) {
      missing(
          PolicyKey.REQUIRED_LABELS,
          "no label gives a value for " + Text.excerpt(Text.series(lacking)),
          "Add "
              + Key.of(Key.LABELS)
                  .flag(
                      Text.excerpt(
                          Json.object(
                              lacking.stream()
                                  .collect(
                                      toMap(
                                          name -> name,
                                          name -> "<value>",
                                          (first, second) -> first,
                                          LinkedHashMap::new))))));
    }
  }

  private void missing(PolicyKey key, String what, String fix) {
    if (job.isLaunch()) {
      breach(key, null, what, fix);
    }
  }

  private void breach(PolicyKey key, @Nullable Setting cause, String what, String fix) {
    ClassIntent pipeline = job.inputs().pipeline();
    out.report(TeamFiles.BREACH, cause != null ? cause : policy)
        .problem("The job breaks %s: %s.", policy.cite(key), what)
        .fix(
            "%s%s.",
            fix,
            pipeline == null
                ? ""
                : ", or have that file say "
                    + PolicyKey.EXEMPT
                    + Policy.dotted(pipeline.owner().name())
                    + " = "
                    + key);
  }
}
