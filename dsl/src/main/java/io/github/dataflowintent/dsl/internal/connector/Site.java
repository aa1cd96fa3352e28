package io.github.dataflowintent.dsl.internal.connector;

import java.util.List;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.jspecify.annotations.Nullable;

/**
 * Where a transform is applied.
 *
 * @param around the transform that applies it, if one does
 * @param windows those of its first main input, if it has one
 * @param parts the full names of its parts
 */
public record Site(@Nullable Object around, @Nullable WindowFn<?, ?> windows, List<String> parts) {}
