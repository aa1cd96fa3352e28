/**
 * Decides how declared intent changes a graph, and which stages Dataflow is likely to make of it.
 */
@NullMarked
package io.github.dataflowintent.engine.wiring;

import org.jspecify.annotations.NullMarked;
