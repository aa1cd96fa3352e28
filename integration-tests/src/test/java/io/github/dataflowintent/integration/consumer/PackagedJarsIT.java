package io.github.dataflowintent.integration.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jars;
import java.io.IOException;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackagedJarsIT {
  @ParameterizedTest
  @ValueSource(strings = {"annotations", "engine", "dsl", "processor"})
  void moduleIsPublishable(String module) throws IOException {
    assertThat(Jars.of(module, "-sources")).isNotEmptyFile();
    assertThat(Jars.of(module, "-javadoc")).isNotEmptyFile();
    try (JarFile jar = new JarFile(Jars.of(module, "").toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Automatic-Module-Name"))
          .isEqualTo("io.github.dataflowintent." + module);
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .allMatch(name -> name.startsWith("io/github/dataflowintent/" + module));
      assertThat(jar.stream().map(entry -> entry.getTimeLocal().toLocalTime().toString()))
          .as("a reproducible jar does not say when it was built")
          .containsOnly("00:00");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--maxNumWorkers=3, 0, false",
    "--max_num_workers=3, 1, flag-spelling",
    "--json, 2, Usage"
  })
  void checkerRunsByItself(String flag, int status, String output) {
    Command run =
        Command.run(
            new ProcessBuilder(
                Command.JAVA, "-jar", Jars.of("dsl", "-checker").toString(), "--json", flag));
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.output()).contains(output);
  }
}
