package io.github.dataflowintent.processor;

import static io.github.dataflowintent.processor.Companions.javadoc;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.ValueType;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;

/**
 * The source of a {@code <Class>OptionsBuilder}. It holds names and types but none of the user's
 * text: the builder reads the intent from the class when it is created.
 */
final class BuilderWriter {
  /**
   * A property with one of these names gets a setter such as {@code setBuild}. The list must not
   * grow, since that would take a setter away: a new method of the builder has no parameter, or
   * two, and the setter overloads it.
   */
  private static final List<String> RESERVED =
      List.of(
          "allow",
          "args",
          "build",
          "buildAs",
          "check",
          "clone",
          "config",
          "create",
          "declaredBy",
          "equals",
          "explain",
          "finalize",
          "fromArgs",
          "getClass",
          "hashCode",
          "initialWorkers",
          "jobName",
          "kmsKey",
          "label",
          "machineType",
          "maxWorkers",
          "network",
          "notify",
          "notifyAll",
          "onDataflow",
          "project",
          "region",
          "serviceAccount",
          "stagingLocation",
          "subnetwork",
          "tempLocation",
          "toArgs",
          "toFlexLaunch",
          "toString",
          "update",
          "wait",
          "withMachineType",
          "withMaxWorkers",
          "withOption",
          "withState",
          "withUpdate",
          "withZone",
          "zone");

  private static final String RETURNS = "@return a new builder";

  private final Subject.Pipeline pipeline;
  private final ClassName self;
  private final Set<String> takenNames = new HashSet<>(RESERVED);
  private final TypeSpec.Builder type;

  BuilderWriter(Subject.Pipeline pipeline) {
    this.pipeline = pipeline;
    this.self = Companions.builder(pipeline.type());

    this.type = Companions.start(self, pipeline.type());
  }

  TypeSpec.Builder of(ResolvedJob job) {
    type.addJavadoc(
            "Builds the options for {@code $L}. Each call returns a new builder.\n",
            pipeline.type().getSimpleName())
        .addModifiers(Modifier.FINAL)
        .superclass(ParameterizedTypeName.get(KnownTypes.JOB_BUILDER, self));
    addFactories();
    Set<Key> ruledOut = ruledOut(job);
    if (!ruledOut.contains(Keys.WORKER_ZONE)) {
      addLaunchSetter("zone", Keys.WORKER_ZONE, ClassName.get(String.class), "zone");
    }
    if (!ruledOut.contains(Keys.MACHINE_TYPE)) {
      addLaunchSetter("machineType", Keys.MACHINE_TYPE, ClassName.get(String.class), "type");
    }
    if (!ruledOut.contains(Keys.MAX_WORKERS)) {
      addLaunchSetter("maxWorkers", Keys.MAX_WORKERS, TypeName.INT, "count");
    }
    if (!ruledOut.contains(Keys.UPDATE)) {
      type.addMethod(
          method("update", javadoc("Sets {@code --update}.", RETURNS))
              .addCode("return withUpdate();\n")
              .build());
    }
    for (OptionsType.Property property : pipeline.options().properties()) {
      OptionType kind = property.option().type();
      boolean plainValue = !kind.list() && kind.value() != ValueType.OTHER;
      if (!property.isBeams() || (plainValue && !ruledOut.contains(Key.of(property.name())))) {
        addSetters(property);
      }
    }
    addBuild();
    return type;
  }

  /** Returns the options that would contradict the job's intent, whatever their value. */
  private static Set<Key> ruledOut(ResolvedJob job) {
    Set<Key> keys = new HashSet<>();
    if (job.flexRs() != null) {
      keys.addAll(List.of(Keys.WORKER_ZONE, Keys.LEGACY_ZONE));
    }
    if (job.intent().has(IntentKind.MIN_RESOURCES) || job.on(Keys.PRIME) != null) {
      keys.add(Keys.MACHINE_TYPE);
    }
    if (job.intent().get(Attribute.FIXED_WORKERS) != null) {
      keys.add(Keys.MAX_WORKERS);
    }
    if (job.batch() != null) {
      keys.add(Keys.UPDATE);
    }
    return keys;
  }

  private void addFactories() {
    type.addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc(
                    javadoc("Wraps a state.", "@param state all that the builder has been told"))
                .addModifiers(Modifier.PRIVATE)
                .addParameter(KnownTypes.BUILDER_STATE, "state")
                .addCode("super(state);\n")
                .build())
        .addMethod(
            method("create", javadoc("Starts from the class's intent.", RETURNS))
                .addModifiers(Modifier.STATIC)
                .addCode(
                    "return new $T(declaredBy($T.class));\n", self, ClassName.get(pipeline.type()))
                .build())
        .addMethod(
            method(
                    "fromArgs",
                    javadoc(
                        "Starts from the class's intent and a command line.",
                        "@param args the flags",
                        RETURNS))
                .addModifiers(Modifier.STATIC)
                .addParameter(ArrayTypeName.of(ClassName.get(String.class)), "args")
                .varargs()
                .addCode("return create().args(args);\n")
                .build());
  }

  private void addLaunchSetter(String name, Key key, TypeName parameterType, String parameter) {
    type.addMethod(
        setter(name, key.option(), parameterType, parameter)
            .addCode("return with$L($L);\n", capitalized(name), parameter)
            .build());
  }

  private void addSetters(OptionsType.Property property) {
    String name = property.name();
    if (takenNames.contains(name) || !SourceVersion.isName(name)) {
      name = "set" + capitalized(name);
    }
    while (!takenNames.add(name)) {
      name += "_";
    }
    for (TypeName parameterType : Arrays.asList(property.provided(), property.type())) {
      if (parameterType != null) {
        MethodSpec.Builder setter =
            setter(name, property.name(), parameterType, "value")
                .addCode("return withOption($S, value);\n", property.name());
        type.addMethod(
            (property.deprecated() ? setter.addAnnotation(Deprecated.class) : setter).build());
      }
    }
  }

  private void addBuild() {
    ClassName options = pipeline.options().type();
    type.addMethod(
            MethodSpec.methodBuilder("build")
                .addJavadoc(
                    javadoc(
                        "Checks the job, logs its warnings, and throws on errors.",
                        "@return the options"))
                .addModifiers(Modifier.PUBLIC)
                .returns(options)
                .addCode("return buildAs($T.class);\n", options)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("withState")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .returns(self)
                .addParameter(KnownTypes.BUILDER_STATE, "state")
                .addCode("return new $T(state);\n", self)
                .build());
  }

  private MethodSpec.Builder setter(
      String name, String flag, TypeName parameterType, String parameter) {
    return method(
            name,
            javadoc("Sets {@code --" + flag + "}.", "@param " + parameter + " its value", RETURNS))
        .addParameter(parameterType, parameter);
  }

  private MethodSpec.Builder method(String name, CodeBlock javadoc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(javadoc)
        .addModifiers(Modifier.PUBLIC)
        .returns(self);
  }

  private static String capitalized(String name) {
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
