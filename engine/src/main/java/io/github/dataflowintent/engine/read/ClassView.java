package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.model.IntentKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link IntentWalk} needs of a class, whether it is loaded or is being compiled. */
public interface ClassView {
  /** Returns the binary name. */
  String name();

  String simpleName();

  boolean isInterface();

  boolean isAbstract();

  @Nullable ClassView superclass();

  List<ClassView> interfaces();

  /** Returns the member classes and interfaces that the class itself declares. */
  List<ClassView> nested();

  /** Returns the intent that is written on the class itself. */
  List<IntentKind> intents();

  /** Returns the values that one of {@link #intents} is given; an array is a {@code List}. */
  Map<String, Object> attributes(IntentKind intent);

  /** Returns the types of the class's other annotations, inherited ones included. */
  List<ClassView> otherAnnotations();
}
