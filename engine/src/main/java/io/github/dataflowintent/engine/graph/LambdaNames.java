package io.github.dataflowintent.engine.graph;

import java.util.regex.Pattern;

/** Beam names some steps after a lambda's class, whose name holds an address in one JVM. */
public final class LambdaNames {
  private static final String STAND_IN = "<lambda>";
  private static final Pattern HIDDEN_CLASS = Pattern.compile("Lambda(?:[$.][0-9]+)?/0x[0-9a-f]+");

  private LambdaNames() {}

  public static boolean hasAddress(String name) {
    return name.contains("/0x") && HIDDEN_CLASS.matcher(name).find();
  }

  /** Returns the name as a baseline has it. */
  public static String stable(String name) {
    return hasAddress(name) ? HIDDEN_CLASS.matcher(name).replaceAll(STAND_IN) : name;
  }

  public static boolean hasStandIn(String stableName) {
    return stableName.contains(STAND_IN);
  }
}
