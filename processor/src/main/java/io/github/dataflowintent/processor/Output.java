package io.github.dataflowintent.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import io.github.dataflowintent.engine.rules.BuildRules;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** Writes every generated file, each with the one originating class that Gradle needs. */
final class Output {
  private static final String PROCESSOR = IntentProcessor.class.getName();

  private final ProcessingEnvironment environment;
  private final ClassPath classPath;
  private final Diagnostics diagnostics;

  Output(ProcessingEnvironment environment, ClassPath classPath, Diagnostics diagnostics) {
    this.environment = environment;
    this.classPath = classPath;
    this.diagnostics = diagnostics;
  }

  void writeClass(TypeSpec.Builder type, TypeElement origin) {
    writeClass(type, origin, Set.of());
  }

  void writeClass(TypeSpec.Builder type, TypeElement origin, Set<String> suppressedWarnings) {
    if (classPath.has(KnownTypes.GENERATED, origin)) {
      type.addAnnotation(
          AnnotationSpec.builder(KnownTypes.GENERATED).addMember("value", "$S", PROCESSOR).build());
    }
    if (!suppressedWarnings.isEmpty()) {
      AnnotationSpec.Builder suppression = AnnotationSpec.builder(SuppressWarnings.class);
      suppressedWarnings.forEach(name -> suppression.addMember("value", "$S", name));
      type.addAnnotation(suppression.build());
    }
    TypeSpec spec = type.build();
    String packageName = ClassName.get(origin).packageName();
    String name = (packageName.isEmpty() ? "" : packageName + ".") + spec.name();
    String source =
        JavaFile.builder(packageName, spec)
            .skipJavaLangImports(!classPath.hidesJavaLang(origin))
            .build()
            .toString();
    try (Writer file = environment.getFiler().createSourceFile(name, origin).openWriter()) {
      file.write(source);
    } catch (FilerException taken) {
      reportTaken(name, origin);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void writeResource(String path, String text, TypeElement origin) {
    try (OutputStream file =
        environment
            .getFiler()
            .createResource(StandardLocation.CLASS_OUTPUT, "", path, origin)
            .openOutputStream()) {
      file.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void reportTaken(String name, TypeElement origin) {
    TypeElement holder = classPath.find(name, origin);
    AnnotationMirror generated =
        holder == null
            ? null
            : Mirrors.find(holder.getAnnotationMirrors(), KnownTypes.GENERATED.canonicalName());
    diagnostics.add(
        generated != null && generated.toString().contains(PROCESSOR)
            ? BuildRules.STALE_FILE.finding(
                name + " from an earlier build is among the sources, so it is not written again.",
                "Delete it, and keep generated files out of the compiler's inputs.")
            : BuildRules.NAME_TAKEN.finding(
                origin.getSimpleName()
                    + " needs the generated class "
                    + name
                    + ", and another class has that name.",
                "Rename one of the classes."),
        SourceLocation.of(origin));
  }
}
