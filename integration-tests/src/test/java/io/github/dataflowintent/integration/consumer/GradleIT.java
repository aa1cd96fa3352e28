package io.github.dataflowintent.integration.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Manual;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleIT {
  @TempDir Path folder;
  private Path gradle;

  private Command compile() {
    ProcessBuilder build =
        new ProcessBuilder(gradle.toString(), "--no-daemon", "--info", "compileJava")
            .directory(folder.toFile());
    build.environment().put("JAVA_HOME", System.getProperty("java.home"));
    build
        .environment()
        .put("GRADLE_USER_HOME", Path.of("target/gradle-home").toAbsolutePath().toString());
    return Command.run(build);
  }

  private void write(String className, String body) throws IOException {
    MavenProject.write(folder, className, body);
  }

  @BeforeEach
  void createProject() throws IOException {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(entry -> Path.of(entry, "gradle"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent(), "gradle is not on the PATH.");
    gradle = found.orElseThrow();
    Files.writeString(folder.resolve("settings.gradle"), "rootProject.name = 'orders'");
    Files.writeString(
        folder.resolve("build.gradle"),
        """
        plugins { id 'java' }
        repositories {
          maven { url = uri('%s'); content { includeGroup 'io.github.dataflowintent'; includeGroup 'com.example' } }
          mavenCentral()
        }
        """
                .formatted(MavenProject.REPOSITORY.toUri())
            + Manual.snippets("docs/setup.md", "groovy").get(0));
  }

  @Test
  void policyInAJarOfItsOwnIsJudgedAgainWhenItChanges() throws IOException {
    Files.writeString(
        folder.resolve("build.gradle"),
        Manual.snippets("docs/policy.md", "groovy").get(0),
        StandardOpenOption.APPEND);
    write("Nightly", "@Batch @Workers(max = 40) class Nightly {}");
    MavenProject.publishPolicy("1.0", "maxWorkers = 50");
    assertThat(compile().output()).contains("BUILD SUCCESSFUL");

    MavenProject.publishPolicy("1.0", "maxWorkers = 35");
    assertThat(compile().output())
        .contains("breaks \"maxWorkers = 35\"", "dataflow-policy-1.0.jar!", "BUILD FAILED");
  }

  @Test
  void editingOnePipelineLeavesTheOtherUntouched() throws IOException {
    write("Orders", "@FlexTemplate " + Manual.orders());
    write("Nightly", "@FlexTemplate @Batch class Nightly {}");
    Command first = compile();
    assertThat(first.status()).as(first.output()).isZero();

    Path classes = folder.resolve("build/classes/java/main");
    List<Path> untouched =
        List.of(
            classes.resolve("shop/OrdersOptionsBuilder.class"),
            classes.resolve("META-INF/dataflow/shop.Orders/metadata.json"));
    List<Long> written = untouched.stream().map(file -> file.toFile().lastModified()).toList();
    write("Nightly", "@FlexTemplate(name = \"Edited\") @Batch class Nightly {}");
    assertThat(compile().output()).contains("Incremental compilation of", "BUILD SUCCESSFUL");
    assertThat(classes.resolve("META-INF/dataflow/shop.Nightly/metadata.json"))
        .content()
        .contains("Edited");
    assertThat(untouched)
        .map(file -> file.toFile().lastModified())
        .doesNotContain(0L)
        .isEqualTo(written);

    write("Orders", Manual.invalidOrders());
    assertThat(compile().output()).contains(Manual.errorOfInvalidOrders(), "BUILD FAILED");
  }
}
