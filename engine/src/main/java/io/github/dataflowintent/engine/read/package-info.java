/** Turns annotations, configuration and flags into declarations and settings. */
@NullMarked
package io.github.dataflowintent.engine.read;

import org.jspecify.annotations.NullMarked;
