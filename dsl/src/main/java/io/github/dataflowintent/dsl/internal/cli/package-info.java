/** The checker for deployment scripts. It runs without Beam. */
@NullMarked
package io.github.dataflowintent.dsl.internal.cli;

import org.jspecify.annotations.NullMarked;
