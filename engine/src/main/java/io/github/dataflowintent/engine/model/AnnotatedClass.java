package io.github.dataflowintent.engine.model;

/**
 * A class that carries intent.
 *
 * @param name its binary name
 */
public record AnnotatedClass(String name, String simpleName, ClassKind kind) {}
