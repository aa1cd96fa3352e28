/** Reads and writes baseline files, and decides when a launch has earned one. */
@NullMarked
package io.github.dataflowintent.dsl.internal.baseline;

import org.jspecify.annotations.NullMarked;
