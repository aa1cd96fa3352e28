package io.github.dataflowintent.engine.model;

/** Something that a finding can point at. It prints as the user wrote it. */
public interface HasOrigin {
  Origin origin();
}
