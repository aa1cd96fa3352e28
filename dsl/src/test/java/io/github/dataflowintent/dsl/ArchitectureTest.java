package io.github.dataflowintent.dsl;

import static com.tngtech.archunit.core.domain.properties.CanBeAnnotated.Predicates.annotatedWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.apache.beam.sdk.annotations.Internal;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses DSL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.github.dataflowintent.dsl");

  @Test
  void onlyTheApiAndItsAdaptersKnowBeam() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "io.github.dataflowintent.dsl", "..dsl.internal.beam", "..dsl.internal.graph")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.beam..", "org.slf4j..", "com.fasterxml..")
        .check(DSL);
  }

  @Test
  void nothingKnowsTheCompiler() {
    noClasses().should().dependOnClassesThat().resideInAPackage("javax.lang.model..").check(DSL);
  }

  @Test
  void onlyTheGraphPackageTouchesBeamsInternals() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..dsl.internal.graph")
        .should()
        .dependOnClassesThat(annotatedWith(Internal.class))
        .orShould()
        .accessTargetWhere(
            DescribedPredicate.<JavaAccess<?>>describe(
                "is @Internal", access -> access.getTarget().isAnnotatedWith(Internal.class)))
        .check(DSL);
  }

  @Test
  void onlyTheCdiPackageNeedsOptionalDependencies() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..dsl.internal.cdi")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse.microprofile..", "jakarta..", "..dsl.internal.cdi")
        .check(DSL);
  }
}
