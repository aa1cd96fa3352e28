/** Reads and rewires a pipeline's graph. No other package touches Beam's {@code @Internal} API. */
@NullMarked
package io.github.dataflowintent.dsl.internal.graph;

import org.jspecify.annotations.NullMarked;
