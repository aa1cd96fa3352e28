package io.github.dataflowintent.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import io.github.dataflowintent.engine.finding.Finding;
import io.github.dataflowintent.engine.finding.Violation;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.DeclaredHints;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Location;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.TeamFiles;
import io.github.dataflowintent.engine.rules.BuildRules;
import io.github.dataflowintent.engine.rules.Engine;
import io.github.dataflowintent.engine.rules.Verdict;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * Judges a subject and writes its files. A class with errors still gets its builder, so that the
 * errors stand alone; they fail the build all the same.
 */
final class Generator {
  private final Elements elements;
  private final ComponentModel componentModel;
  private final List<TeamFile> teamFiles;
  private final Diagnostics diagnostics;
  private final ClassPath classPath;
  private final Output output;

  Generator(
      ProcessingEnvironment environment,
      ComponentModel componentModel,
      List<TeamFile> teamFiles,
      Diagnostics diagnostics) {
    this.teamFiles = teamFiles;
    this.elements = environment.getElementUtils();
    this.componentModel = componentModel;
    this.diagnostics = diagnostics;
    this.classPath = new ClassPath(elements);
    this.output = new Output(environment, classPath, diagnostics);
  }

  void generate(Subject subject) {
    if (subject instanceof Subject.Pipeline pipeline) {
      generate(pipeline);
    } else if (subject instanceof Subject.Step step) {
      generate(step);
    }
  }

  private void generate(Subject.Step step) {
    if (!step.judgedWithPipeline()) {
      report(Engine.judgeStep(step.intent(), teamFiles), step.type(), List.of());
    }
    List<Setting> hints = DeclaredHints.of(step.intent().declared());
    if (step.intent().owner().kind().isStep() && !hints.isEmpty()) {
      output.writeClass(HintsWriter.of(step.type(), hints), step.type());
    }
  }

  private void generate(Subject.Pipeline pipeline) {
    TypeElement type = pipeline.type();
    Verdict verdict = Engine.judge(pipeline.inputs().plusFiles(teamFiles), Moment.COMPILE);
    report(verdict.violations(), type, pipeline.nested());
    for (Finding fault : pipeline.options().faults()) {
      diagnostics.add(fault, SourceLocation.of(type, IntentKind.USES_OPTIONS, "value"));
    }
    if (Visibility.isPrivate(type)) {
      diagnostics.add(
          BuildRules.CLASS_PRIVATE.finding(
              type.getSimpleName()
                  + " is private, or is inside a private class, so a generated builder cannot name"
                  + " it.",
              "Remove the private modifier."),
          SourceLocation.of(type));
      return;
    }
    if (!has(KnownTypes.JOB_BUILDER, "io.github.dataflowintent:dataflow-intent-dsl", type)
        || !has(
            KnownTypes.DATAFLOW_OPTIONS,
            "org.apache.beam:beam-runners-google-cloud-dataflow-java",
            type)) {
      return;
    }

    Set<String> warnings = new TreeSet<>(LintWarnings.ofNaming(type, elements));
    warnings.addAll(pipeline.options().warnings());
    TypeSpec.Builder builder = new BuilderWriter(pipeline).of(verdict.job());
    if (classPath.has(KnownTypes.CHECK_RETURN_VALUE, type)) {
      builder.addAnnotation(KnownTypes.CHECK_RETURN_VALUE);
    }
    output.writeClass(builder, type, warnings);

    if (componentModel == ComponentModel.CDI
        && has(KnownTypes.STARTUP, "jakarta.enterprise:jakarta.enterprise.cdi-api 4", type)) {
      output.writeClass(ProducerWriter.of(type), type, warnings);
    }
    if (pipeline.intent().declared().has(IntentKind.FLEX_TEMPLATE)) {
      output.writeResource(
          "META-INF/dataflow/" + type.getQualifiedName() + "/metadata.json",
          FlexMetadata.of(pipeline, verdict.job()),
          type);
    }
  }

  private void report(List<Violation> violations, TypeElement type, List<Subject> nested) {
    for (Violation violation : violations) {
      if (TeamFiles.isAboutAFile(violation.rule())) {
        diagnostics.addOnce(violation.finding());
        continue;
      }
      Location location = violation.at().origin().location();
      TypeElement owner = type;
      // An inherited step has no source here, so its finding stays on the pipeline.
      for (Subject step : nested) {
        if (location != null && step.intent().owner().name().equals(location.owner())) {
          owner = step.type();
        }
      }
      diagnostics.add(
          violation.finding(), new SourceLocation(owner.getQualifiedName().toString(), location));
    }
  }

  /** Returns whether generated code can use the type, and reports it if not. */
  private boolean has(ClassName needed, String dependency, TypeElement pipeline) {
    boolean present = classPath.has(needed, pipeline);
    if (!present) {
      diagnostics.add(
          BuildRules.DEPENDENCY_MISSING.finding(
              "The code generated for "
                  + pipeline.getSimpleName()
                  + " needs "
                  + needed.simpleName()
                  + ", which is not on the compile class path.",
              "Add the dependency " + dependency + "."),
          SourceLocation.of(pipeline));
    }
    return present;
  }
}
