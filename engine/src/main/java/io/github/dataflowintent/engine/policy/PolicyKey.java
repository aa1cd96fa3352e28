package io.github.dataflowintent.engine.policy;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of a policy file, apart from its exemptions. */
public enum PolicyKey {
  REGIONS("regions"),
  MACHINE_SERIES("machineSeries"),
  MAX_WORKERS("maxWorkers"),
  MAX_USD_PER_HOUR("maxUsdPerHour"),
  REQUIRED_LABELS("requiredLabels"),
  PRIVATE_IPS("privateIps"),
  REQUIRE_SERVICE_ACCOUNT("requireServiceAccount"),
  REQUIRE_KMS_KEY("requireKmsKey"),
  ERRORS("errors"),
  ALLOW("allow");

  /** Followed by a class's name. */
  public static final String EXEMPT = "exempt.";

  private final String written;

  PolicyKey(String written) {
    this.written = written;
  }

  public static @Nullable PolicyKey named(String name) {
    return Stream.of(values()).filter(key -> key.written.equals(name)).findFirst().orElse(null);
  }

  @Override
  public String toString() {
    return written;
  }
}
