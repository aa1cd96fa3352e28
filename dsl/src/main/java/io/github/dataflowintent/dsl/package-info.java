/**
 * The public API: {@link io.github.dataflowintent.dsl.DataflowJob} describes a job, and {@link
 * io.github.dataflowintent.dsl.IntentPipeline} runs it. What is under {@code internal} may change
 * in any release.
 */
@NullMarked
package io.github.dataflowintent.dsl;

import org.jspecify.annotations.NullMarked;
