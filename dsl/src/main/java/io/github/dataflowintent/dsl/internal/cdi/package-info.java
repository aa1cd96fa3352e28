/** What generated CDI producers call. Only this package needs MicroProfile Config. */
@NullMarked
package io.github.dataflowintent.dsl.internal.cdi;

import org.jspecify.annotations.NullMarked;
