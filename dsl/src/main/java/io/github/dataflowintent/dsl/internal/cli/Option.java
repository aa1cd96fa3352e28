package io.github.dataflowintent.dsl.internal.cli;

/** The checker's own options. */
enum Option {
  HELP("--help"),
  JSON("--json"),
  POLICY("--policy"),
  PRICES("--prices"),
  ALLOW_RULES("--allowRules"),
  TERRAFORM("--terraform"),
  REQUEST("--request"),
  JOB("--job"),
  REGION("--region"),
  PIPELINE("--pipeline"),
  CLASS_PATH("--class-path");

  private final String flag;

  Option(String flag) {
    this.flag = flag;
  }

  @Override
  public String toString() {
    return flag;
  }
}
