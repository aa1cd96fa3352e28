/** Internal: what Google Cloud and Beam offer, read from the data files beside these classes. */
@NullMarked
package io.github.dataflowintent.dsl.catalog;

import org.jspecify.annotations.NullMarked;
