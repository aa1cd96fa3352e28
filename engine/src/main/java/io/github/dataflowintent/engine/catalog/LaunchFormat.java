package io.github.dataflowintent.engine.catalog;

/**
 * A way to launch a template: a tool, and a kind of template. In the order of {@code
 * launch-fields.tsv}.
 */
public enum LaunchFormat {
  GCLOUD_FLEX,
  GCLOUD_CLASSIC,
  TERRAFORM_FLEX,
  TERRAFORM_CLASSIC,
  REQUEST_FLEX,
  REQUEST_CLASSIC;

  public boolean isGcloud() {
    return this == GCLOUD_FLEX || this == GCLOUD_CLASSIC;
  }

  public boolean isTerraform() {
    return this == TERRAFORM_FLEX || this == TERRAFORM_CLASSIC;
  }

  /**
   * Returns whether the job was built when the template was, so that no {@code main} runs at
   * launch.
   */
  public boolean isClassic() {
    return this == GCLOUD_CLASSIC || this == TERRAFORM_CLASSIC || this == REQUEST_CLASSIC;
  }
}
