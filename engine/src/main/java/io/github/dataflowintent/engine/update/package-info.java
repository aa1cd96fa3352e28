/** Describes a wired job as a baseline, and holds it against an earlier one. */
@NullMarked
package io.github.dataflowintent.engine.update;

import org.jspecify.annotations.NullMarked;
