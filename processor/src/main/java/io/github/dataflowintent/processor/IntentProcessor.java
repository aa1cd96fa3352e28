package io.github.dataflowintent.processor;

import com.google.auto.service.AutoService;
import io.github.dataflowintent.engine.model.IntentKind;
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

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    Set<String> names = new HashSet<>();
    for (IntentKind intent : IntentKind.values()) {
      names.add(intent.annotation().getName());
    }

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
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (rounds == null) {
      rounds = new Rounds(processingEnv);
    }
    if (round.processingOver()) {
      rounds.finish();
    } else {
      rounds.next(ElementFilter.typesIn(round.getRootElements()));
    }
    return false; // Claiming the annotations would hide them from the processors after this one.
  }
}
