/** A team's policy, as plain data. */
@NullMarked
package io.github.dataflowintent.engine.policy;

import org.jspecify.annotations.NullMarked;
