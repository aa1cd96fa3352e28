package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.baseline.Contents;
import io.github.dataflowintent.engine.baseline.StoredBaseline;
import org.jspecify.annotations.Nullable;

/**
 * What saving or checking a baseline takes. Only a pipeline can give either.
 *
 * @param contents null unless one of the two flags is given
 * @param stored null unless {@code --checkBaseline} is
 */
public record UpdateInputs(@Nullable Contents contents, @Nullable StoredBaseline stored) {
  public static final UpdateInputs NONE = new UpdateInputs(null, null);
}
