/**
 * The annotation processor: it reads mirrors into values, has the DSL's rules judge them, and
 * writes builders. It needs no Beam on its own path.
 */
@NullMarked
package io.github.dataflowintent.processor;

import org.jspecify.annotations.NullMarked;
