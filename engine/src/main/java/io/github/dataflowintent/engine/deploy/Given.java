package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Origin;
import org.jspecify.annotations.Nullable;

/**
 * One value of a template's launch.
 *
 * @param sensitiveAs what to call it in place of printing it; null unless Terraform marks it as
 *     sensitive
 */
public record Given(RawSetting raw, @Nullable String sensitiveAs) {
  String option() {
    return raw.key().option();
  }

  Origin origin() {
    return raw.origin();
  }
}
