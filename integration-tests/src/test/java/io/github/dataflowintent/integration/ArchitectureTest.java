package io.github.dataflowintent.integration;

import static com.tngtech.archunit.core.domain.properties.CanBeAnnotated.Predicates.annotatedWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.regex.Pattern;
import org.apache.beam.sdk.annotations.Internal;
import org.junit.jupiter.api.Test;

/** The lines between modules and packages that docs/architecture.md draws. */
class ArchitectureTest {
  private static final String ROOT = "io.github.dataflowintent";
  static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.matches(
                      Pattern.compile(".*(/test-classes/|-tests\\.jar|/javapoet/).*")))
          .importPackages(ROOT);

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(ROOT + from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(CODE);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void modulesDependOneWay() {
    forbid(".engine..", ROOT + ".dsl..", ROOT + ".processor..");
    forbid(".dsl..", ROOT + ".processor..", "javax.lang.model..");
    forbid(".processor..", ROOT + ".dsl..", "org.apache.beam..");
  }

  @Test
  void engineKnowsNeitherBeamNorTheCompilerNorTheNetwork() {
    forbid(".engine..", "org.apache.beam..", "org.slf4j..", "com.fasterxml..", "javax..");
    // A class loader names its resources by URL.
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".engine..")
        .and()
        .doNotHaveSimpleName("ClassPathFiles")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.net..")
        .check(CODE);
  }

  @Test
  void checkerNeedsOnlyTheEngine() {
    classes()
        .that()
        .resideInAnyPackage("..internal.cli", "..internal.classfile")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "..internal.cli",
            "..internal.classfile",
            "picocli",
            "org.objectweb.asm..",
            ROOT + ".annotations",
            ROOT + ".engine..",
            "java..",
            "com.google.gson..",
            "org.jspecify..")
        .check(CODE);
  }

  @Test
  void noConnectorIsADependency() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.beam.sdk.io.gcp..",
            "org.apache.beam.sdk.io.jdbc..",
            "org.apache.beam.sdk.io.kafka..")
        .check(CODE);
  }

  @Test
  void onlyTheGraphPackageTouchesBeamsInternals() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.graph")
        // Options name it by class, and Beam marks its interface alone as internal.
        .and()
        .doNotHaveSimpleName("DryRunPaths")
        .should()
        .dependOnClassesThat(annotatedWith(Internal.class))
        .orShould()
        .accessTargetWhere(
            DescribedPredicate.<JavaAccess<?>>describe(
                "is @Internal", access -> access.getTarget().isAnnotatedWith(Internal.class)))
        .check(CODE);
  }

  @Test
  void onlyOneClassNeedsAvro() {
    noClasses()
        .that()
        .doNotHaveSimpleName("AvroFields")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..avro..")
        .check(CODE);
  }

  @Test
  void onlyTheCheckerAndTheCdiPackageNeedOptionalDependencies() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.cli", "..internal.classfile")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli", "org.objectweb.asm..", "..internal.cli", "..internal.classfile")
        .check(CODE);
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.cdi")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.eclipse.microprofile..", "jakarta..", "..internal.cdi")
        .check(CODE);
  }
}
