package io.github.dataflowintent.processor;

import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * Takes each top-level class through read, judge and write, in the first round in which all that it
 * refers to exists. Only names are kept between rounds, because elements go stale.
 */
final class Rounds {
  private final ProcessingEnvironment environment;
  private final Diagnostics diagnostics;
  private final ComponentModel componentModel;
  private final List<TeamFile> teamFiles;
  private final Map<String, UnresolvedException> deferred = new TreeMap<>();

  Rounds(ProcessingEnvironment environment) {
    this.environment = environment;
    this.diagnostics = new Diagnostics(environment);
    this.teamFiles = VisibleFiles.in(environment);
    this.componentModel = ComponentModel.chosenIn(environment.getOptions(), diagnostics);
  }

  void next(Set<TypeElement> newClasses) {
    Elements elements = environment.getElementUtils();
    List<TypeElement> classes = new ArrayList<>(newClasses);
    for (String name : deferred.keySet()) {
      classes.add(elements.getTypeElement(name));
    }
    deferred.clear();

    SubjectReader reader = new SubjectReader(elements, environment.getTypeUtils());
    Generator generator = new Generator(environment, componentModel, teamFiles, diagnostics);
    for (TypeElement topLevel : classes) {
      try {
        for (Subject subject : reader.readWithin(topLevel)) {
          generator.generate(subject);
        }
      } catch (UnresolvedException unresolved) {
        deferred.put(topLevel.getQualifiedName().toString(), unresolved);
      }
    }
  }

  void finish() {
    for (UnresolvedException unresolved : deferred.values()) {
      diagnostics.add(
          BuildRules.UNRESOLVED.finding(
              unresolved.getMessage() + " does not resolve, so the class's intent cannot be read.",
              "Correct the name, or add the dependency or the processor that supplies it."),
          unresolved.location());
    }
    diagnostics.print();
  }
}
