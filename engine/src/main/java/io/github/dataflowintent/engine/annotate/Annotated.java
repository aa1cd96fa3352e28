package io.github.dataflowintent.engine.annotate;

import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.DiskType;
import io.github.dataflowintent.annotations.FlexRs;
import io.github.dataflowintent.annotations.StreamingMode;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.deploy.Deployment;
import io.github.dataflowintent.engine.deploy.Judgement;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A launch as annotations, and what they leave to it. */
public final class Annotated {
  /** These also place a Flex Template's launcher, which starts before any class is read. */
  private static final Set<Key> FOR_THE_LAUNCHER =
      Set.of(Keys.REGION, Keys.WORKER_ZONE, Keys.PUBLIC_IPS);

  /** Terraform replaces a running job when one of these changes. */
  private static final Set<Key> REPLACING =
      Set.of(Keys.NUM_WORKERS, Keys.MAX_WORKERS, Keys.STREAMING_ENGINE);

  private final String className;
  private final @Nullable LaunchFormat format;
  private final Deployment.Written written;
  private final Annotator annotator;
  private final List<Finding> findings;

  public Annotated(Deployment deployment) {
    this.className = className(deployment.name());
    this.format = deployment.launcher().format();
    this.written = deployment.written();
    this.annotator = new Annotator(written.job(), written.standIns());
    this.findings = Judgement.of(deployment, JobInputs.EMPTY).findings();
    Proposals.of(written.job()).forEach(annotator::consider);
  }

  public boolean hasErrors() {
    return findings.stream().anyMatch(Finding::isError);
  }

  /** Returns a Java source file, in which all but the annotations is a comment. */
  public String source() {
    Set<Setting> undeclared = new HashSet<>(annotator.remaining());
    List<Setting> all = written.job().settings().all();
    List<Setting> staying =
        all.stream()
            .filter(setting -> undeclared.contains(setting) || mustStay(setting.key()))
            .toList();

    StringBuilder source =
        new StringBuilder(
            annotator.annotations().isEmpty()
                ? "// No annotation says just what this launch does.\n"
                : "import " + Batch.class.getPackageName() + ".*;\n\n");
    annotator.annotations().forEach(annotation -> source.append(annotation).append('\n'));
    source.append("class ").append(className).append(" {}\n");
    comment(
        source,
        "The launch has errors. What it gives wrongly may be missing below:",
        findings.stream().filter(Finding::isError));
    if (format != null) {
      // A template's launch holds more than settings, so what it still gives is not all that must
      // stay.
      comment(
          source,
          "Once the template is built again from this class, the launch can drop these, and no"
              + " others:",
          all.stream()
              .filter(setting -> !undeclared.contains(setting) && !mustStay(setting.key())));
    }
    comment(
        source,
        "The launch still gives:",
        inOwnForm(staying.stream().filter(this::isShownWhole).toList()));
    comment(
        source,
        "These stay as they are too, and their values are not shown:",
        Stream.concat(
            staying.stream().filter(setting -> !isShownWhole(setting)), written.others().stream()));
    comment(
        source,
        "Advice, none of which is applied:",
        Stream.concat(
            annotator.advice().stream(), findings.stream().filter(finding -> !finding.isError())));
    return source.toString();
  }

  private boolean mustStay(Key key) {
    return format != null
        && (FOR_THE_LAUNCHER.contains(key) || (format.isTerraform() && REPLACING.contains(key)));
  }

  /**
   * A setting's value is cut short where it may hold a secret, and a tool's own text also where it
   * is long.
   */
  private boolean isShownWhole(Setting setting) {
    return setting.value().equals(setting.raw())
        && (format == null || setting.raw().length() <= Text.LONGEST_QUOTE);
  }

  private Stream<?> inOwnForm(List<Setting> settings) {
    return format == null
        ? Settings.toFlags(settings).stream().map(Text::forShell)
        : settings.stream();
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

  private static void comment(StringBuilder source, String heading, Stream<?> items) {
    // javac reads Unicode escapes in comments too. To a shell, the two quotes are nothing.
    String lines =
        items
            .map(item -> "//   " + Text.visible(item.toString()).replace("\\u", "\\''u") + "\n")
            .collect(joining());
    source.append(lines.isEmpty() ? "" : "\n// " + heading + "\n" + lines);
  }
}
