/** Everything that was said about one job, before any of it is judged. */
@NullMarked
package io.github.dataflowintent.engine.input;

import org.jspecify.annotations.NullMarked;
