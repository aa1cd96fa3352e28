/**
 * Reads what rules need to know of Beam's connectors, one file for each. They are no dependency of
 * ours, so they are known by name and read by reflection.
 */
@NullMarked
package io.github.dataflowintent.dsl.internal.connector;

import org.jspecify.annotations.NullMarked;
