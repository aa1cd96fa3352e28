package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.model.Text;

/** Input of which nothing can be said. Its message says why, and quotes no value. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnreadableException(String message) {
    super(Text.visible(message));
  }

  public UnreadableException(String message, Throwable cause) {
    super(Text.visible(message), cause);
  }
}
