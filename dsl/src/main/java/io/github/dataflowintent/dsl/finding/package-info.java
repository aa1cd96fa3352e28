/** Internal: what a rule is, and how its findings are collected. */
@NullMarked
package io.github.dataflowintent.dsl.finding;

import org.jspecify.annotations.NullMarked;
