/** Prices, and the arithmetic of a bill. It knows nothing of settings. */
@NullMarked
package io.github.dataflowintent.engine.price;

import org.jspecify.annotations.NullMarked;
