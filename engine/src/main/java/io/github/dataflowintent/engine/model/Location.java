package io.github.dataflowintent.engine.model;

import org.jspecify.annotations.Nullable;

/**
 * Where in the source an annotation's value stands, so that the processor can point at it.
 *
 * @param owner the binary name of the annotated class
 * @param attribute null for the annotation as a whole
 * @param index the position in an array attribute, or -1
 * @param inherited whether the annotation is written on a superclass of the owner
 */
public record Location(
    String owner, IntentKind intent, @Nullable String attribute, int index, boolean inherited) {}
