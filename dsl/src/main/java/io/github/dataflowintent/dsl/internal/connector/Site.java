package io.github.dataflowintent.dsl.internal.connector;

import java.util.List;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Where a transform is applied.
 *
 * @param around the transform that applies it, if one does
 * @param inputs its main inputs
 * @param parts the full names of its parts
 */
public record Site(@Nullable Object around, List<PCollection<?>> inputs, List<String> parts) {}
