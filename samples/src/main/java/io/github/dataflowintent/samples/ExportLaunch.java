package io.github.dataflowintent.samples;

import io.github.dataflowintent.dsl.FlexLaunch;

/**
 * Prints the launch of {@link WordCount}'s Flex Template for gcloud, Terraform and the REST API.
 */
public final class ExportLaunch {
  private static final String TEMPLATE = "gs://my-bucket/templates/word-count.json";

  private ExportLaunch() {}

  /** Prints all three forms. Flags override the example values. */
  public static void main(String[] args) {
    WordCountOptionsBuilder job =
        WordCountOptionsBuilder.fromArgs(args)
            .project("my-project")
            .region("us-central1")
            .input("gs://my-bucket/books/*.txt")
            .output("gs://my-bucket/words.tsv");
    FlexLaunch launch = job.toFlexLaunch(TEMPLATE);
    System.out.println(launch.gcloudCommand());
    System.out.println(launch.requestBody());
    // Terraform would lose track of a job that FlexRS queues.
    System.out.println(
        job.args("--flexRSGoal=SPEED_OPTIMIZED").toFlexLaunch(TEMPLATE).terraformJson());
  }
}
