/** Internal: works out the settings that declared intent stands for. */
@NullMarked
package io.github.dataflowintent.dsl.resolve;

import org.jspecify.annotations.NullMarked;
