/** Moves settings into Beam's options and back, through Beam's public API only. */
@NullMarked
package io.github.dataflowintent.dsl.internal.beam;

import org.jspecify.annotations.NullMarked;
