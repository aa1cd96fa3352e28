package io.github.dataflowintent.engine.wiring;

import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.model.Origin;

/**
 * Declared wiring that a step turns out not to need.
 *
 * @param action what is left out, in words that the step's name can follow
 */
public record Needless(String action, Step step, Origin cause, String reason) {}
