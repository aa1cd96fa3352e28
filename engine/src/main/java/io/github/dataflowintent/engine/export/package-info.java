/** Writes a checked job as a Flex Template launch for gcloud, Terraform and the REST API. */
@NullMarked
package io.github.dataflowintent.engine.export;

import org.jspecify.annotations.NullMarked;
