package io.github.dataflowintent.integration.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.integration.Jars;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a program that calls home by default may run: no network but loopback, no settings, and an
 * empty home folder.
 */
record Sandbox(Path home) {
  Sandbox {
    try {
      assertThat(NetworkInterface.networkInterfaces())
          .as("Run these tests through .ci/real-clients, in a namespace with only loopback.")
          .isNotEmpty()
          .allMatch(Sandbox::isLoopback);
    } catch (SocketException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isLoopback(NetworkInterface network) {
    return network.inetAddresses().allMatch(InetAddress::isLoopbackAddress);
  }

  ProcessBuilder process(Map<String, String> variables, List<String> words) {
    ProcessBuilder process = new ProcessBuilder(words).directory(home.toFile());
    process.environment().clear();
    process
        .environment()
        .putAll(
            Map.of(
                "PATH",
                System.getenv("PATH"),
                "HOME",
                home.toString(),
                "LC_ALL",
                "C.UTF-8",
                "NO_GCE_CHECK",
                "true"));
    process.environment().putAll(variables);
    return process;
  }

  /** Runs the packaged checker. */
  Command checker(List<String> args) {
    return Command.run(
        process(
            Map.of(),
            Stream.concat(
                    Stream.of(Command.JAVA, "-jar", Jars.of("dsl", "-checker").toString()),
                    args.stream())
                .toList()));
  }
}
