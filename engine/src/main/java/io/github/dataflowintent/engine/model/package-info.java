/** Declarations and settings, each of which knows where it came from. */
@NullMarked
package io.github.dataflowintent.engine.model;

import org.jspecify.annotations.NullMarked;
