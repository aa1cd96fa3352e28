package io.github.dataflowintent.samples;

import io.github.dataflowintent.dsl.FlexLaunch;

/**
 * Prints the launch of {@link WordCount}'s Flex Template for gcloud, Terraform and the REST API.
 */
public final class ExportLaunch {
  private ExportLaunch() {}

  /** Prints all three forms. Flags override the example values. */
  public static void main(String[] args) {
    FlexLaunch launch =
        WordCountOptionsBuilder.fromArgs(args)
            .project("my-project")
            .region("us-central1")
            .input("gs://my-bucket/books/*.txt")
            .output("gs://my-bucket/words.tsv")
            .toFlexLaunch("gs://my-bucket/templates/word-count.json");
    System.out.println(launch.gcloudCommand());
    System.out.println(launch.terraformJson());
    System.out.println(launch.requestBody());
  }
}
