package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.Rate;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.policy.Policy;
import io.github.dataflowintent.engine.price.Prices;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a team's files say, and the rules about them. Their readers report most of those. */
public record TeamFiles(List<Policy> policies, Prices prices) {
  public static final RuleSet RULES = new RuleSet("Team policy and prices");

  public static final Rule BREACH = RULES.invalid("policy-breach", Docs.POLICY);
  public static final Rule BAD_POLICY = RULES.invalid("policy-invalid", Docs.POLICY);
  static final Rule BAD_PRICES = RULES.invalid("prices-invalid", Docs.COST);
  private static final Rule UNKNOWN_NAME = RULES.warning("team-file-unknown-name", Docs.POLICY);
  private static final Rule EMPTY = RULES.warning("team-file-empty", Docs.POLICY);

  /** Editors on Windows put it before the first line. */
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  static TeamFiles read(List<TeamFile> files, Reporter out) {
    List<Policy> policies = new ArrayList<>();
    List<Rate> rates = new ArrayList<>();
    for (TeamFile file : files) {
      String text = textOf(file, out);
      if (text == null) {
        continue;
      }
      switch (file.kind()) {
        case POLICY -> policies.add(new PolicyReader(file, out).read(text));
        case PRICES -> rates.addAll(new PricesReader(file, out).read(text));
      }
    }
    return new TeamFiles(List.copyOf(policies), Prices.with(rates));
  }

  /** Returns the file's text, or reports why it has none and returns null. */
  private static @Nullable String textOf(TeamFile file, Reporter out) {
    Rule rule = file.kind() == TeamFile.Kind.POLICY ? BAD_POLICY : BAD_PRICES;
    String text = file.text();
    if (text == null) {
      out.report(rule, originOf(file))
          .problem(
              "%s has more than %d bytes, which is the limit.", file.name(), TeamFile.MOST_BYTES)
          .fix("Check that it is the right file.");
      return null;
    }
    if (text.indexOf(0) >= 0) {
      out.report(rule, originOf(file))
          .problem("%s is not text in UTF-8.", file.name())
          .fix("Save it as UTF-8, and not as UTF-16 or \"Unicode\".");
      return null;
    }
    return text.replace(BYTE_ORDER_MARK, "");
  }

  /** Returns whether the rule is on how a file is written, whatever the job. */
  public static boolean isAboutAFile(Rule rule) {
    return List.of(BAD_POLICY.id(), BAD_PRICES.id(), UNKNOWN_NAME.id(), EMPTY.id())
        .contains(rule.id());
  }

  static Origin originOf(TeamFile file) {
    return Origin.of(Channel.CODE, file.name());
  }

  static void reportEmpty(TeamFile file, Reporter out) {
    out.report(EMPTY, originOf(file))
        .problem("%s says nothing, so it changes nothing.", file.name())
        .fix("Fill it in, or remove it.");
  }

  /** Google adds regions, series and GPUs, so a name that the catalogue lacks may be right. */
  static void checkKnown(
      String name, Collection<String> known, String what, TeamFile file, Reporter out) {
    if (!known.contains(name)) {
      String nearest = Text.nearest(name, known);
      out.report(UNKNOWN_NAME, originOf(file))
          .problem(
              "%s names the %s %s, which is not in the catalogue.",
              file.name(), what, Text.excerpt(name))
          .fix(
              "%s.",
              nearest == null
                  ? "Check the name"
                  : "Write " + nearest + ", if that is what you meant");
    }
  }
}
