/** Internal: turns annotations, configuration and flags into declarations and settings. */
@NullMarked
package io.github.dataflowintent.dsl.read;

import org.jspecify.annotations.NullMarked;
