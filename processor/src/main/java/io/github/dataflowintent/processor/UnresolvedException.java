package io.github.dataflowintent.processor;

import static java.util.Objects.requireNonNull;

import javax.lang.model.element.TypeElement;

/** Something that a class refers to does not exist yet. Another processor may still generate it. */
final class UnresolvedException extends RuntimeException {
  private final SourceLocation at;

  UnresolvedException(String what, SourceLocation at) {
    super(what, null, false, false);
    this.at = at;
  }

  UnresolvedException on(TypeElement type) {
    return new UnresolvedException(
        requireNonNull(getMessage()),
        new SourceLocation(type.getQualifiedName().toString(), at.location()));
  }

  SourceLocation location() {
    return at;
  }
}
