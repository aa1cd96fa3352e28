package io.github.dataflowintent.processor;

/** Something that a class refers to does not exist yet. Another processor may still generate it. */
final class UnresolvedException extends RuntimeException {
  private final SourceLocation at;

  UnresolvedException(String what, SourceLocation at) {
    super(what, null, false, false);
    this.at = at;
  }

  SourceLocation location() {
    return at;
  }
}
