package io.github.dataflowintent.dsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Puts a team's files on the class path of one thread, each in a folder of its own. */
public final class Team {
  private final URLClassLoader loader;

  private Team(String name, List<byte[]> files) {
    try {
      List<URL> folders = new ArrayList<>();
      for (byte[] file : files) {
        Path folder =
            Files.createTempDirectory(Files.createDirectories(Path.of("target/teams")), "team");
        Files.write(
            Files.createDirectories(folder.resolve("META-INF/dataflow")).resolve(name), file);
        folders.add(folder.toUri().toURL());
      }
      loader = new URLClassLoader(folders.toArray(URL[]::new), Team.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Team withFile(String name, byte[] file) {
    return new Team(name, List.of(file));
  }

  public static Team withPrices(String... files) {
    return new Team("prices.tsv", Stream.of(files).map(file -> file.getBytes(UTF_8)).toList());
  }

  public static Team withPolicy(String... files) {
    return new Team(
        "policy.properties", Stream.of(files).map(file -> file.getBytes(UTF_8)).toList());
  }

  /** Runs the action with the files, and returns its result. */
  public <T> T get(Supplier<T> action) {
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return action.get();
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  public void run(Runnable action) {
    get(
        () -> {
          action.run();
          return true;
        });
  }
}
