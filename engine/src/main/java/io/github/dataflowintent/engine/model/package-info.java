/** The immutable description of a job, in which each value knows where it came from. */
@NullMarked
package io.github.dataflowintent.engine.model;

import org.jspecify.annotations.NullMarked;
