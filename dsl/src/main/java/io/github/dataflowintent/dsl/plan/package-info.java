/** Internal: shows a job before it is launched, as text or as a page. */
@NullMarked
package io.github.dataflowintent.dsl.plan;

import org.jspecify.annotations.NullMarked;
