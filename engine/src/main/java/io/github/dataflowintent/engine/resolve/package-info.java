/** Works out the settings that declared intent stands for. */
@NullMarked
package io.github.dataflowintent.engine.resolve;

import org.jspecify.annotations.NullMarked;
