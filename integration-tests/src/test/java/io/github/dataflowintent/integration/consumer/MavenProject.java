package io.github.dataflowintent.integration.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jdks;
import io.github.dataflowintent.integration.Manual;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationRequest;
import org.apache.maven.shared.invoker.MavenInvocationException;

/**
 * A user's project outside the reactor: the README's POM and class, built from the packaged jars.
 */
final class MavenProject {
  static final Path REPOSITORY = Path.of("target/consumer-repository").toAbsolutePath();
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId>
        <artifactId>orders</artifactId>
        <version>1</version>
        <properties><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
        <!-- What the developer has already downloaded need not be downloaded again. -->
        <repositories><repository><id>cache</id><url>%1$s</url><snapshots><enabled>false</enabled></snapshots></repository></repositories>
        <pluginRepositories><pluginRepository><id>cache</id><url>%1$s</url></pluginRepository></pluginRepositories>
        %2$s
      </project>
      """;

  final Path folder;
  private String pom =
      POM.formatted(
          Path.of(System.getProperty("developer.repository")).toUri(),
          Manual.snippets("README.md", "xml").get(0));
  private Path jdk = Jdks.CURRENT;

  MavenProject(Path folder) throws IOException {
    this.folder = folder;
    write("Orders", Manual.orders());
  }

  void write(String className, String body) throws IOException {
    write(folder, className, body);
  }

  /** Writes a class where Maven and Gradle both look for it. */
  static void write(Path folder, String className, String body) throws IOException {
    Path sources = Files.createDirectories(folder.resolve("src/main/java/shop"));
    Files.writeString(
        sources.resolve(className + ".java"), Sources.text("shop." + className, body));
  }

  void replaceInPom(String text, String replacement) {
    assertThat(pom).contains(text);
    pom = pom.replace(text, replacement);
  }

  /** Adds elements at the end of the first element of this name. */
  void add(String parent, String xml) {
    assertThat(pom).contains("</" + parent + ">");
    pom = pom.replaceFirst("</" + parent + ">", Matcher.quoteReplacement(xml) + "$0");
  }

  static String artifact(String element, String coordinates) {
    String[] parts = coordinates.split(":", -1);
    return "<%1$s><groupId>%2$s</groupId><artifactId>%3$s</artifactId><version>%4$s</version></%1$s>"
        .formatted(element, parts[0], parts[1], parts[2]);
  }

  void useJdk(Path home) {
    jdk = home;
  }

  /** Writes a jar that holds nothing but a policy, as a platform team would publish it. */
  static void writePolicyJar(Path jar, String policy) throws IOException {
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/dataflow/policy.properties"));
      out.write(policy.getBytes(UTF_8));
    }
  }

  /**
   * Puts the manual's policy artifact in the local repository, where it replaces any of that
   * version.
   */
  static void publishPolicy(String version, String policy) throws IOException {
    Path folder = REPOSITORY.resolve("com/example/dataflow-policy").resolve(version);
    writePolicyJar(folder.resolve("dataflow-policy-" + version + ".jar"), policy);
    Files.writeString(
        folder.resolve("dataflow-policy-" + version + ".pom"),
        artifact("project", "com.example:dataflow-policy:" + version)
            .replace("<project>", "<project><modelVersion>4.0.0</modelVersion>"));
  }

  Command maven(String... goals) throws IOException, MavenInvocationException {
    StringBuilder log = new StringBuilder();
    InvocationRequest request =
        new DefaultInvocationRequest()
            .setPomFile(Files.writeString(folder.resolve("pom.xml"), pom).toFile())
            .addArgs(List.of(goals))
            .setBatchMode(true)
            .setNoTransferProgress(true)
            .setInputStream(InputStream.nullInputStream())
            .setJavaHome(jdk.toFile())
            .setMavenOpts("-XX:TieredStopAtLevel=1")
            .setLocalRepositoryDirectory(REPOSITORY.toFile())
            .setOutputHandler(line -> log.append(line).append('\n'));
    return new Command(new DefaultInvoker().execute(request).getExitCode(), log.toString());
  }

  /** Compiles the project, and returns its class path. */
  String compile() throws IOException, MavenInvocationException {
    Command build =
        maven(
            "compile",
            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
            "-Dmdep.outputFile=classpath");
    assertThat(build.status()).as(build.output()).isZero();
    return "target/classes" + File.pathSeparator + Files.readString(folder.resolve("classpath"));
  }

  /** Runs {@code Orders}, and returns what it prints. */
  String run(String classPath, String... flags) {
    Command run = launch(classPath, flags);
    assertThat(run.status()).as(run.output()).isZero();
    return run.output();
  }

  Command launch(String classPath, String... flags) {
    List<String> words =
        new ArrayList<>(
            List.of(
                jdk.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                "shop.Orders"));
    words.addAll(List.of(flags));
    return Command.run(new ProcessBuilder(words).directory(folder.toFile()));
  }
}
