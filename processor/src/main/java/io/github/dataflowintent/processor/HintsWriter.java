package io.github.dataflowintent.processor;

import static io.github.dataflowintent.processor.Companions.javadoc;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The source of a {@code <Step>Hints}. */
final class HintsWriter {
  private HintsWriter() {}

  static TypeSpec.Builder of(TypeElement step, List<Setting> hints) {
    CodeBlock.Builder chain = CodeBlock.builder().add("$T.create()", KnownTypes.RESOURCE_HINTS);
    for (Setting hint : hints) {
      if (hint.key().equals(Keys.CPU_COUNT)) {
        chain.add("\n.withCPUCount($L)", hint.value());
      } else {
        String method = hint.key().equals(Keys.MIN_RAM) ? "withMinRam" : "withAccelerator";
        chain.add("\n.$L($S)", method, hint.value());
      }
    }
    return Companions.start(Companions.hints(step), step)
        .addJavadoc("The resource hints that {@code $L} declares.\n", step.getSimpleName())
        .addModifiers(Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("There are no instances.\n")
                .addModifiers(Modifier.PRIVATE)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("create")
                .addJavadoc(
                    javadoc(
                        "Makes the hints. Call {@code setResourceHints} last in a chain.",
                        "@return new hints"))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(KnownTypes.RESOURCE_HINTS)
                .addStatement("return $L", chain.build())
                .build());
  }
}
