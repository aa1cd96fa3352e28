package io.github.dataflowintent.engine.model;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A GPU or TPU request, in the grammar that the hint and the service option share.
 *
 * @param count zero for a TPU, which has a topology instead
 * @param extras the tokens after the count, such as {@code install-nvidia-driver}
 */
public record Accelerator(String type, int count, List<String> extras) {
  public static final String DRIVER = "install-nvidia-driver";

  private static final Pattern START =
      Pattern.compile(
          "type:([a-z][a-z0-9-]*);(?:count:([1-9][0-9]{0,8})|topology:[0-9x]+)(?:;(.*))?");

  public Accelerator {
    extras = List.copyOf(extras);
  }

  /** Returns the request for GPUs with their driver. */
  public static Accelerator gpu(String type, int count) {
    return new Accelerator(type, count, List.of(DRIVER));
  }

  /** Returns the request that the text makes, or null if it breaks the grammar. */
  public static @Nullable Accelerator parse(String text) {
    Matcher matcher = START.matcher(text);
    if (!matcher.matches()) {
      return null;
    }
    int count = matcher.group(2) == null ? 0 : Integer.parseInt(matcher.group(2));
    List<String> extras =
        matcher.group(3) == null ? List.of() : List.of(matcher.group(3).split(";"));
    return new Accelerator(matcher.group(1), count, extras);
  }

  public boolean isTpu() {
    return count == 0 || type.startsWith("tpu");
  }

  /** Returns the token that is this name, alone or with a value after a colon. */
  public @Nullable String token(String name) {
    for (String extra : extras) {
      if (extra.equals(name) || extra.startsWith(name + ":")) {
        return extra;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return "type:"
        + type
        + ";count:"
        + count
        + (extras.isEmpty() ? "" : ";" + String.join(";", extras));
  }
}
