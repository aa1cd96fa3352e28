package io.github.dataflowintent.engine.model;

import java.util.List;

/**
 * What one class declares, inherited annotations included.
 *
 * @param unreachable intent on the class's interfaces or on its other annotations, which Java does
 *     not hand down
 */
public record ClassIntent(AnnotatedClass owner, Declarations declared, List<String> unreachable) {
  public ClassIntent {
    unreachable = List.copyOf(unreachable);
  }

  /** Returns whether the class asks for anything that only {@code IntentPipeline} can do. */
  public boolean needsGraph() {
    return declared.all().stream()
        .anyMatch(declaration -> declaration.intent() != IntentKind.ALLOW);
  }

  public boolean isEmpty() {
    return declared.all().isEmpty() && unreachable.isEmpty();
  }
}
