package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.model.Text;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps a deployment's sensitive values out of its findings.
 *
 * @param printable what is also found without those values, and so gives none of them away
 */
record Secrecy(List<Given> sensitive, Set<String> printable) {
  static final Secrecy NONE = new Secrecy(List.of(), Set.of());

  boolean mayPrint(Finding finding) {
    return sensitive.isEmpty() || printable.contains(finding.toString());
  }

  /**
   * Returns the finding with nothing but its rule, and the name of the value that it most likely
   * rests on.
   */
  Finding withoutWords(Violation found) {
    List<Given> blamed =
        sensitive.stream()
            .filter(given -> found.at().origin().before().startsWith(given.origin().before()))
            .toList();
    List<String> names =
        (blamed.isEmpty() ? sensitive : blamed)
            .stream().map(Given::sensitiveAs).filter(Objects::nonNull).distinct().toList();
    return found
        .finding()
        .worded(
            Text.visible(
                "This rests on a sensitive value, in "
                    + Text.excerpt(String.join(" or ", names))
                    + ", so no more of it is shown."),
            "Hold the value against " + Docs.MANUAL + "rules.md#" + found.rule().id() + ".");
  }
}
