package io.github.dataflowintent.processor;

import static io.github.dataflowintent.processor.Companions.javadoc;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import javax.lang.model.element.TypeElement;

/** The source of the CDI bean that makes a builder injectable. */
final class ProducerWriter {
  private ProducerWriter() {}

  static TypeSpec.Builder of(TypeElement pipeline) {
    ClassName builder = Companions.builder(pipeline);
    ClassName pipelineClass = ClassName.get(pipeline);
    return Companions.start(Companions.producer(pipeline), pipeline)
        .addJavadoc("Makes {@code $L} injectable.\n", builder.simpleName())
        .addAnnotation(KnownTypes.DEPENDENT)
        .addMethod(MethodSpec.constructorBuilder().addJavadoc("Called by the container.\n").build())
        .addMethod(
            MethodSpec.methodBuilder("builder")
                .addJavadoc(
                    javadoc(
                        "Fills a builder from MicroProfile Config.",
                        "@return a builder that threads can share"))
                .addAnnotation(KnownTypes.PRODUCES)
                .addAnnotation(KnownTypes.DEPENDENT)
                .returns(builder)
                .addStatement(
                    "return $T.create().config($T.of($T.class))",
                    builder,
                    KnownTypes.PIPELINE_CONFIG,
                    pipelineClass)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("checkConfig")
                .addJavadoc(
                    javadoc(
                        "Fails the deployment if the configuration is invalid.",
                        "@param event the start of the container"))
                .addParameter(
                    ParameterSpec.builder(KnownTypes.STARTUP, "event")
                        .addAnnotation(KnownTypes.OBSERVES)
                        .build())
                .addStatement("$T.check($T.class)", KnownTypes.PIPELINE_CONFIG, pipelineClass)
                .build());
  }
}
