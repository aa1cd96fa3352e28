package io.github.dataflowintent.integration.consumer;

import static io.github.dataflowintent.integration.consumer.MavenProject.artifact;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jdks;
import io.github.dataflowintent.integration.Manual;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In each kind of build, the README's pipeline builds and its invalid twin fails with our message.
 */
class MavenIT {
  private static final String LOMBOK = "org.projectlombok:lombok:1.18.42";

  private MavenProject project;

  @BeforeEach
  void createProject(@TempDir Path folder) throws IOException {
    project = new MavenProject(folder);
  }

  /** Has the real Dataflow runner translate the job, which shows that options and wiring work. */
  private void assertLaunches(String classPath) throws IOException {
    project.run(
        classPath,
        "--runner=DataflowRunner",
        "--project=my-project",
        "--region=us-central1",
        "--tempLocation=gs://my-bucket/temp",
        "--gcpTempLocation=gs://my-bucket/temp",
        "--stagingLocation=" + project.folder.resolve("staging"),
        "--templateLocation=" + project.folder.resolve("job.json"),
        "--filesToStage=pom.xml",
        "--credentialFactoryClass=org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory",
        "--pathValidatorClass=org.apache.beam.sdk.extensions.gcp.storage.NoopPathValidator");
    assertThat(project.folder.resolve("job.json"))
        .content()
        .contains("JOB_TYPE_STREAMING", "min_ram=16GB", "Split/Redistribute");
  }

  private void assertInvalidPipelineFails() throws Exception {
    project.write("Orders", Manual.invalidOrders());
    Command build = project.maven("compile");
    assertThat(build.status()).isNotZero();
    assertThat(build.output())
        .contains(Manual.errorOfInvalidOrders())
        .doesNotContain("cannot find symbol", "cannot be resolved");
  }

  @Test
  void readmeAsItStands() throws Exception {
    String classPath = project.compile();
    assertThat(classPath)
        .doesNotContain("jakarta.enterprise", "microprofile", "dataflow-intent-processor");
    assertThat(project.run(classPath, "--explain")).contains("Redistribute after \"Split\"");
    project.run(classPath);
    assertLaunches(classPath);
    assertInvalidPipelineFails();
  }

  @Test
  void onJdk25() throws Exception {
    project.useJdk(Jdks.assume25());
    assertLaunches(project.compile());
    assertInvalidPipelineFails();
  }

  @Test
  void withEveryWarningAnError() throws Exception {
    String lint = Manual.snippets("docs/setup.md", "text").get(0).strip();
    project.add(
        "configuration",
        "<compilerArgs><arg>" + lint.replace(" ", "</arg><arg>") + "</arg></compilerArgs>");
    project.write(
        "Orders",
        Manual.orders().replace("static class", "@SuppressWarnings(\"serial\") static class"));
    project.compile();
    assertInvalidPipelineFails();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void besideLombokAutoValueAndAnOlderJavaPoet(boolean othersFirst) throws Exception {
    String others =
        artifact("path", "com.palantir.javapoet:javapoet:0.2.0")
            + artifact("path", LOMBOK)
            + artifact("path", "com.google.auto.value:auto-value:1.11.1");
    String tag = othersFirst ? "<annotationProcessorPaths>" : "</annotationProcessorPaths>";
    project.replaceInPom(tag, othersFirst ? tag + others : others + tag);
    project.add("dependencies", artifact("dependency", LOMBOK));
    project.write(
        "Mixed",
        """
        @Batch @lombok.Getter @lombok.RequiredArgsConstructor
        class Mixed {
          private final String name;
          @com.google.auto.value.AutoValue abstract static class Item { abstract int id(); }
          static Object use() {
            return MixedOptionsBuilder.create().jobName(new Mixed("a").getName()).maxWorkers(new AutoValue_Mixed_Item(1).id());
          }
        }
        """);
    project.compile();
    assertInvalidPipelineFails();
  }

  @Test
  void withEcj() throws Exception {
    // This adapter finds processors on the class path only, and later ones need Maven 3.9.
    project.add(
        "dependencies",
        artifact(
            "dependency",
            "io.github.dataflowintent:dataflow-intent-processor:"
                + System.getProperty("project.version")));
    project.add("configuration", "<compilerId>eclipse</compilerId>");
    project.add(
        "plugin",
        "<dependencies>"
            + artifact("dependency", "org.codehaus.plexus:plexus-compiler-eclipse:2.13.0")
            + artifact("dependency", "org.eclipse.jdt:ecj:3.47.0")
            + "</dependencies>");
    assertLaunches(project.compile());
    assertInvalidPipelineFails();
  }

  @Test
  void asAShadedJar() throws Exception {
    project.add(
        "plugins",
        """
        <plugin>
          <artifactId>maven-shade-plugin</artifactId><version>3.6.1</version>
          <executions><execution><goals><goal>shade</goal></goals></execution></executions>
          <configuration>
            <filters><filter><artifact>*:*</artifact>
              <excludes><exclude>META-INF/*.SF</exclude><exclude>META-INF/*.DSA</exclude><exclude>META-INF/*.RSA</exclude></excludes>
            </filter></filters>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
            </transformers>
          </configuration>
        </plugin>
        """);
    Command build = project.maven("package");
    assertThat(build.status()).as(build.output()).isZero();
    assertLaunches("target/orders-1.jar");
    assertInvalidPipelineFails();
  }

  @Test
  void onTheOldestSupportedBeam() throws Exception {
    project.replaceInPom("2.73.0", "2.66.0");
    String classPath = project.compile();
    assertThat(classPath).contains("beam-sdks-java-core-2.66.0");
    assertLaunches(classPath);
    assertInvalidPipelineFails();
  }

  @Test
  void policyInAJarOfItsOwnBindsAndIsJudgedAgainWhenItChanges() throws Exception {
    List<String> listed = Manual.snippets("docs/policy.md", "xml");
    project.add("dependencies", listed.get(0));
    project.add("annotationProcessorPaths", listed.get(1));
    project.write("Nightly", "@Batch @Workers(max = 40) class Nightly {}");
    MavenProject.publishPolicy("1.0", "maxWorkers = 50");
    String classPath = project.compile();

    assertLaunches(classPath);
    assertThat(
            project
                .launch(classPath, "--runner=DataflowRunner", "--explain", "--maxNumWorkers=900")
                .output())
        .contains("policy-breach", "dataflow-policy-1.0.jar!");

    MavenProject.publishPolicy("1.0", "maxWorkers = 35");
    assertThat(project.maven("compile").output())
        .contains("breaks \"maxWorkers = 35\"", "BUILD FAILURE");

    MavenProject.publishPolicy("1.0", "maxWorkers = 50");
    MavenProject.publishPolicy("1.1", "maxWorkers = 39");
    project.compile();
    project.replaceInPom("<version>1.0</version>", "<version>1.1</version>");
    assertThat(project.maven("compile").output())
        .contains("breaks \"maxWorkers = 39\"", "BUILD FAILURE");
  }

  @Test
  void rebuiltWithoutCleaning() throws Exception {
    Path builder = project.folder.resolve("target/classes/shop/NightlyOptionsBuilder.class");
    Path source =
        project.folder.resolve(
            "target/generated-sources/annotations/shop/NightlyOptionsBuilder.java");
    project.write("Nightly", "@Batch class Nightly {}");
    project.compile();
    project.compile();
    assertThat(source).content().contains("machineType");

    project.write("Nightly", "@Batch @Prime class Nightly {}");
    project.compile();
    assertThat(source).content().doesNotContain("machineType");

    project.write("Nightly", "class Nightly {}");
    project.compile();
    assertThat(builder).doesNotExist();
  }
}
