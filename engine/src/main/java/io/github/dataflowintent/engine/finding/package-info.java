/** What a rule is, and how its findings are collected. */
@NullMarked
package io.github.dataflowintent.engine.finding;

import org.jspecify.annotations.NullMarked;
