/** A CDI service that launches a pipeline, configured through MicroProfile Config. */
@NullMarked
package io.github.dataflowintent.samples.service;

import org.jspecify.annotations.NullMarked;
