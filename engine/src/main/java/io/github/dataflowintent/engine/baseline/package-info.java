/** What an update must keep of a job, as plain data: the baseline, and what its steps hold. */
@NullMarked
package io.github.dataflowintent.engine.baseline;

import org.jspecify.annotations.NullMarked;
