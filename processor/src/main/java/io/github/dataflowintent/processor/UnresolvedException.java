package io.github.dataflowintent.processor;

/** Something that a class refers to does not exist yet. Another processor may still generate it. */
final class UnresolvedException extends RuntimeException {
  private final Place place;

  UnresolvedException(String what, Place place) {
    super(what, null, false, false);
    this.place = place;
  }

  Place place() {
    return place;
  }
}
