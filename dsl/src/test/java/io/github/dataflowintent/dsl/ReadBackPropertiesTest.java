package io.github.dataflowintent.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.dsl.testing.Launches;
import io.github.dataflowintent.dsl.testing.TerraformPlans;
import io.github.dataflowintent.engine.deploy.Deployment;
import io.github.dataflowintent.engine.deploy.JsonFile;
import io.github.dataflowintent.engine.deploy.Judgement;
import io.github.dataflowintent.engine.deploy.RequestBody;
import io.github.dataflowintent.engine.deploy.ShellCommand;
import io.github.dataflowintent.engine.deploy.TerraformPlan;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever is exported, the checker reads back as the same job. */
class ReadBackPropertiesTest {
  @Provide
  Arbitrary<List<String>> launches() {
    return Launches.valid();
  }

  private static JsonFile file(Object json) throws IOException {
    return JsonFile.read("export", new ByteArrayInputStream(json.toString().getBytes(UTF_8)));
  }

  /** Terraform takes the escapes out of a resource's texts, and puts its values in the plan. */
  private static JsonObject planned(String export) {
    JsonObject resource = TerraformPlans.resource(TerraformPlans.FLEX, "orders", "", "");
    resource
        .getAsJsonObject("change")
        .add(
            "after",
            JsonParser.parseString(export.replace("$${", "${").replace("%%{", "%{"))
                .getAsJsonObject()
                .getAsJsonObject("resource")
                .getAsJsonObject(TerraformPlans.FLEX)
                .get("orders"));
    return TerraformPlans.of(List.of(resource));
  }

  /** A template's launch has service options as experiments. */
  private static List<String> flags(ResolvedJob job) {
    return job.settings().all().stream()
        .map(setting -> setting.rawFlag().replace("--dataflowServiceOptions=", "--experiments="))
        .toList();
  }

  @Property(seed = "14", tries = 150)
  void everyFormGivesTheJobsSettings(@ForAll("launches") List<String> flags) throws IOException {
    DataflowJob job = DataflowJob.create().args(flags.toArray(String[]::new));
    FlexLaunch launch = job.allow("terraform-flexrs").toFlexLaunch("gs://specs/orders.json");
    List<String> expected = flags(ShellCommand.read(List.of(job.toArgs())).written().job());
    Deployment gcloud = ShellCommand.read(Command.words(launch.gcloudCommand()));
    List<Deployment> forms =
        new ArrayList<>(
            List.of(
                gcloud,
                RequestBody.read(
                    file(
                        "{\"project_id\": \"my-project\", \"location\": \"us-east1\", \"body\": "
                            + launch.requestBody()
                            + "}"))));
    if (!flags.contains("--update")) {
      forms.addAll(TerraformPlan.read(file(planned(launch.terraformJson()))));
    }

    for (Deployment form : forms) {
      assertThat(flags(form.written().job()))
          .as("%s", form.launcher().format())
          .containsExactlyInAnyOrderElementsOf(expected);
      assertThat(form.launcher().slips()).isEmpty();
      assertThat(Judgement.of(form, JobInputs.EMPTY).findings())
          .noneMatch(finding -> finding.isError() && !finding.rule().equals("terraform-flexrs"));
    }
    assertThat(gcloud.parameters())
        .extracting(given -> given.raw().key().flag(given.raw().value()))
        .isEqualTo(flags.stream().filter(flag -> flag.startsWith("--query=")).toList());
  }
}
