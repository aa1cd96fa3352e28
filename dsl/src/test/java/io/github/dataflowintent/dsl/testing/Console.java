package io.github.dataflowintent.dsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Captures what code prints. */
public final class Console {
  private Console() {}

  /** Returns all that the action writes to standard output and standard error. */
  public static String of(Runnable action) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    System.setOut(new PrintStream(captured, true, UTF_8));
    System.setErr(System.out);
    try {
      action.run();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    return captured.toString(UTF_8);
  }
}
