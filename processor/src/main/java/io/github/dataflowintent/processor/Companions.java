package io.github.dataflowintent.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The classes that are generated beside an annotated one. */
final class Companions {
  private Companions() {}

  static ClassName builder(TypeElement pipeline) {
    return named(pipeline, "OptionsBuilder");
  }

  static ClassName producer(TypeElement pipeline) {
    return named(pipeline, "OptionsProducer");
  }

  static ClassName hints(TypeElement step) {
    return named(step, "Hints");
  }

  /** Starts a companion, which is public only if the annotated class is. */
  static TypeSpec.Builder start(ClassName name, TypeElement annotated) {
    TypeSpec.Builder type = TypeSpec.classBuilder(name);
    return Visibility.isPublic(annotated) ? type.addModifiers(Modifier.PUBLIC) : type;
  }

  /**
   * Returns a comment that satisfies doclint. The text is an argument, as a name may hold a dollar
   * sign.
   */
  static CodeBlock javadoc(String summary, String... tags) {
    return CodeBlock.of("$L\n", summary + "\n\n" + String.join("\n", tags));
  }

  private static ClassName named(TypeElement type, String suffix) {
    ClassName name = ClassName.get(type);
    return ClassName.get(name.packageName(), String.join("_", name.simpleNames()) + suffix);
  }
}
