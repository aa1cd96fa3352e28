package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Networks and private addresses. */
final class NetworkRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Networks");

  private static final Rule NETWORK = RULES.badValue("network-format", Docs.NETWORKS);
  private static final Rule SUBNETWORK = RULES.badValue("subnetwork-format", Docs.NETWORKS);
  private static final Rule REGION = RULES.error("subnetwork-region", Docs.NETWORKS);
  private static final Rule UNDOCUMENTED = RULES.warning("subnetwork-undocumented", Docs.NETWORKS);
  private static final Rule PRIVATE_IPS = RULES.note("private-ips-network", Docs.FIREWALL);

  private static final String NAME = "[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?";
  private static final String API = "https://www.googleapis.com/compute/v1/";
  private static final Pattern SUBNETWORK_PATH =
      Pattern.compile("(|(?:.*/)?projects/[^/]+/)regions/([a-z0-9-]+)/subnetworks/(" + NAME + ")");

  private NetworkRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Setting network = job.get(Keys.NETWORK);
    if (network != null && !network.value().matches("((.*/)?global/networks/)?" + NAME)) {
      out.report(NETWORK, network)
          .problem("%s is not a network's name.", network)
          .fix("Give the plain name, such as default; a subnetwork's path goes in subnetwork.");
    }
    Setting subnetwork = job.get(Keys.SUBNETWORK);
    if (subnetwork != null) {
      checkSubnetwork(subnetwork, LocationRules.region(job), out);
    }
    Setting privateIps = job.off(Keys.PUBLIC_IPS);
    if (privateIps != null && network == null && subnetwork == null && job.isLaunch()) {
      out.report(PRIVATE_IPS, privateIps)
          .problem(
              "%s names no network, so workers use the default one. They cannot start unless it has"
                  + " Private Google Access.",
              privateIps)
          .fix(
              "Nothing, if it has. Otherwise add"
                  + " --subnetwork=regions/<region>/subnetworks/<name>.");
    }
  }

  private static void checkSubnetwork(Setting subnetwork, @Nullable Setting region, Reporter out) {
    Matcher path = SUBNETWORK_PATH.matcher(subnetwork.value());
    if (!path.matches()) {
      String last = subnetwork.value().substring(subnetwork.value().lastIndexOf('/') + 1);
      out.report(SUBNETWORK, subnetwork)
          .problem(
              "%s is not a subnetwork's path. On a Shared VPC it must be the full URL.", subnetwork)
          .fix(
              "Write %s.",
              subnetwork.rewrite(
                  "regions/"
                      + (region == null ? "<region>" : region.value())
                      + "/subnetworks/"
                      + (last.matches(NAME) ? last : "<name>")));
      return;
    }
    if (!path.group(1).isEmpty() && !path.group(1).startsWith(API)) {
      out.report(UNDOCUMENTED, subnetwork)
          .problem("%s is neither of the two forms that Dataflow documents.", subnetwork)
          .fix(
              "Write %s.",
              subnetwork.rewrite(
                  API + subnetwork.value().substring(subnetwork.value().indexOf("projects/"))));
    }
    if (region != null && !region.is(path.group(2))) {
      out.report(REGION, subnetwork)
          .problem(
              "%s is not in %s. A subnetwork outside the workers' region is not supported.",
              subnetwork, region)
          .fix(
              "Use a subnetwork in %s, or run the job in %s.",
              region.value(), Text.excerpt(path.group(2)));
    }
  }
}
