/**
 * Reads a pipeline's class from its class files, so that none of its code runs and Beam need not be
 * there.
 */
@NullMarked
package io.github.dataflowintent.dsl.internal.classfile;

import org.jspecify.annotations.NullMarked;
