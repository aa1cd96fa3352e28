package io.github.dataflowintent.engine.model;

/** The ways to say something about a job. */
public enum Channel {
  ANNOTATION(0),
  /** A method of the DSL that mirrors an annotation. */
  INTENT_METHOD(0),
  /** Configuration for every pipeline. */
  SHARED_CONFIG(1),
  /** Configuration for one pipeline. */
  PIPELINE_CONFIG(2),
  SETTER(3),
  FLAG(4),
  /** Beam's own setters, called on finished options, and the graph. */
  CODE(5);

  private final int precedence;

  Channel(int precedence) {
    this.precedence = precedence;
  }

  /** A value from a source with a higher precedence replaces one from a lower. */
  public int precedence() {
    return precedence;
  }

  public boolean isIntent() {
    return precedence == 0;
  }

  /** Returns whether the value comes from the deployment rather than from the program. */
  public boolean isDeployment() {
    return this == SHARED_CONFIG || this == PIPELINE_CONFIG || this == FLAG;
  }
}
