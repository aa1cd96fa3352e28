/** The rules, one class to a topic, and the engine that runs them. */
@NullMarked
package io.github.dataflowintent.engine.rules;

import org.jspecify.annotations.NullMarked;
