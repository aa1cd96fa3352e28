package io.github.dataflowintent.engine.deploy;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.OptionNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a template's parameters set Beam's options. A launch does not say which SDK its
 * template has.
 */
final class Parameters {
  /**
   * Options whose names a template may well use for its own, and the values with which they are
   * Beam's.
   */
  private static final Map<String, String> PLAIN_WORDS =
      Map.of(
          "experiments",
          "(?s).+",
          "streaming",
          "(?i)true|false",
          "labels",
          "(?s)\\{.*}",
          "zone",
          Names.REGION_NAME + "-[a-z]",
          "subnetwork",
          ".*regions/.+/subnetworks/.+");

  /** Terraform's Flex resource moves parameters of these names into their fields. */
  private static final Map<String, LaunchField> MOVED_BY_TERRAFORM =
      Map.of(
          "serviceAccountEmail",
          LaunchField.SERVICE_ACCOUNT,
          "kmsKeyName",
          LaunchField.KMS_KEY,
          "ipConfiguration",
          LaunchField.PUBLIC_IPS,
          "autoscalingAlgorithm",
          LaunchField.AUTOSCALING,
          "launcherMachineType",
          LaunchField.LAUNCHER,
          "network",
          LaunchField.NETWORK,
          "subnetwork",
          LaunchField.SUBNETWORK);

  private Parameters() {}

  static boolean isBeams(String name, String value) {
    boolean plainWord = name.equals(Text.lower(name));
    return BeamOptions.type(name) != null
        && !name.equals(Keys.JOB_NAME.option())
        && (!plainWord || (PLAIN_WORDS.containsKey(name) && value.matches(PLAIN_WORDS.get(name))));
  }

  static @Nullable LaunchField movedField(String name, LaunchFormat format) {
    return format == LaunchFormat.TERRAFORM_FLEX ? MOVED_BY_TERRAFORM.get(name) : null;
  }

  static Key keyOf(String name, LaunchFormat format) {
    LaunchField moved = movedField(name, format);
    return requireNonNullElse(moved == null ? null : moved.key(), Key.of(name));
  }

  /**
   * Returns the setting that a name such as {@code max_num_workers} would give in a Python or a Go
   * template.
   */
  static @Nullable Unknown inAnotherSdk(Given parameter) {
    // These say no more than leaving the parameter out does.
    boolean idle =
        parameter.sensitiveAs() == null
            && (parameter.raw().value().isEmpty()
                || (parameter.option() + "=" + parameter.raw().value())
                    .equalsIgnoreCase("use_public_ips=true"));
    String option =
        parameter.option().contains("_") && !idle
            ? OptionNames.beamOption(parameter.option())
            : null;
    return option == null || LaunchField.setting(option) == null
        ? null
        : new Unknown(
            Key.of(option),
            requireNonNullElse(parameter.sensitiveAs(), parameter.option()),
            "may be an option of another SDK");
  }
}
