package io.github.dataflowintent.engine.annotate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.deploy.Deployment;
import io.github.dataflowintent.engine.deploy.Judgement;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A launch as annotations, and what they leave to it.
 *
 * @param remaining the settings that the launch still has to give, in its own form
 * @param untouched the names of what else stays, whose values may be secrets or are not known
 * @param advice what would change a setting, and is therefore not done
 */
public record Annotated(
    String className,
    List<String> annotations,
    List<String> remaining,
    List<String> untouched,
    List<Finding> errors,
    List<String> advice) {
  /** These also place a Flex Template's launcher, which starts before any class is read. */
  private static final Set<Key> FOR_THE_LAUNCHER =
      Set.of(Keys.REGION, Keys.WORKER_ZONE, Keys.PUBLIC_IPS);

  public static Annotated of(Deployment deployment) {
    Deployment.Written written = deployment.written();
    ResolvedJob job = written.job();
    Annotator annotator = new Annotator(job, written.standIns());
    Proposals.of(job).forEach(annotator::consider);

    boolean template = deployment.launcher().format() != null;
    Set<Setting> left = new HashSet<>(annotator.remaining());
    Map<Boolean, List<Setting>> byShown =
        job.settings().all().stream()
            .filter(
                setting ->
                    left.contains(setting)
                        || (template && FOR_THE_LAUNCHER.contains(setting.key())))
            .collect(
                partitioningBy(
                    setting ->
                        setting.value().equals(setting.raw())
                            && (!template || setting.raw().length() <= Text.LONGEST_QUOTE)));
    List<Setting> shown = requireNonNull(byShown.get(true));
    List<Finding> findings = Judgement.of(deployment, JobInputs.EMPTY).findings();
    return new Annotated(
        className(deployment.name()),
        annotator.annotations(),
        template
            ? shown.stream().map(Setting::toString).toList()
            : Settings.toFlags(shown).stream().map(Text::forShell).toList(),
        Stream.concat(
                requireNonNull(byShown.get(false)).stream().map(Setting::toString),
                written.others().stream())
            .toList(),
        findings.stream().filter(Finding::isError).toList(),
        Stream.concat(
                annotator.advice().stream(),
                findings.stream().filter(finding -> !finding.isError()).map(Finding::toString))
            .toList());
  }

  private static String className(String job) {
    String simple = job.substring(job.lastIndexOf('.') + 1);
    boolean taken =
        Stream.concat(
                Stream.of(IntentKind.values()).map(IntentKind::annotation),
                Stream.of(DiskType.class, FlexRs.class, StreamingMode.class))
            .anyMatch(type -> type.getSimpleName().equals(simple));
    return simple.matches("[A-Z]\\w*") && !taken ? simple : "Job";
  }

  /** Returns a Java source file, in which all but the annotations is a comment. */
  public String source() {
    StringBuilder source = new StringBuilder();
    if (annotations.isEmpty()) {
      source.append("// No annotation says just what this launch does.\n");
    } else {
      source.append("import ").append(Batch.class.getPackageName()).append(".*;\n\n");
    }
    annotations.forEach(annotation -> source.append(annotation).append('\n'));
    source.append("class ").append(className).append(" {}\n");
    comment(
        source,
        "The launch has errors. What it gives wrongly may be missing below:",
        errors.stream().map(Finding::toString).toList());
    comment(source, "The launch still gives:", remaining);
    comment(source, "These stay as they are too, and their values are not shown:", untouched);
    comment(source, "Advice, none of which is applied:", advice);
    return source.toString();
  }

  private static void comment(StringBuilder source, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      source.append("\n// ").append(heading).append('\n');
    }
    // javac reads Unicode escapes in comments too. To a shell, the two quotes are nothing.
    lines.forEach(
        line ->
            source.append("//   ").append(Text.visible(line).replace("\\u", "\\''u")).append('\n'));
  }
}
