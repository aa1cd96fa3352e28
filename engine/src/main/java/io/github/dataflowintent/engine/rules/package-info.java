/** The rules, one class to a subject, and the engine that runs them. */
@NullMarked
package io.github.dataflowintent.engine.rules;

import org.jspecify.annotations.NullMarked;
