/** A pipeline's graph as plain data, which rules and plans read without Beam. */
@NullMarked
package io.github.dataflowintent.engine.graph;

import org.jspecify.annotations.NullMarked;
