package io.github.dataflowintent.processor;

import com.google.auto.service.AutoService;
import io.github.dataflowintent.dsl.model.Intent;
import java.util.HashSet;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Checks intent annotations, and generates options builders, hints and template metadata. */
@AutoService(Processor.class)
public final class IntentProcessor extends AbstractProcessor {
  private @Nullable Rounds rounds;

  /** Called by the compiler. */
  public IntentProcessor() {}

  /**
   * Returns the intent annotations, and the two that generated code carries. All are claimed, so
   * that none of ours fails a build under {@code -Xlint:processing -Werror}.
   */
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    Set<String> names = new HashSet<>();
    for (Intent intent : Intent.values()) {
      names.add(intent.annotation().getName());
    }
    names.add(KnownTypes.GENERATED.canonicalName());
    names.add(KnownTypes.CHECK_RETURN_VALUE.canonicalName());
    return names;
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(ComponentModel.OPTION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // See getSupportedAnnotationTypes.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (rounds == null) {
      rounds = new Rounds(processingEnv);
    }
    if (round.processingOver()) {
      rounds.finish();
    } else {
      rounds.next(ElementFilter.typesIn(round.getRootElements()));
    }
    return true;
  }
}
