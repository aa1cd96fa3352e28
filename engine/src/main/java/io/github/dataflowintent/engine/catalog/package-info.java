/** What Google Cloud and Beam offer, read from the data files beside these classes. */
@NullMarked
package io.github.dataflowintent.engine.catalog;

import org.jspecify.annotations.NullMarked;
