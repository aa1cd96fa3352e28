/** Pipelines that use the library as its users do. Each runs locally, with no Google account. */
@NullMarked
package io.github.dataflowintent.samples;

import org.jspecify.annotations.NullMarked;
