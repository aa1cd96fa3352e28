/** Launches as teams store them: commands, Terraform plans and requests, read and judged. */
@NullMarked
package io.github.dataflowintent.engine.deploy;

import org.jspecify.annotations.NullMarked;
