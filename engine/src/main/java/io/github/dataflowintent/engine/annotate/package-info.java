/** Turns a launch into the annotations that say the same. */
@NullMarked
package io.github.dataflowintent.engine.annotate;

import org.jspecify.annotations.NullMarked;
