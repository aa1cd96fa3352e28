/** Shows a job before it is launched, as text or as a page. */
@NullMarked
package io.github.dataflowintent.engine.plan;

import org.jspecify.annotations.NullMarked;
