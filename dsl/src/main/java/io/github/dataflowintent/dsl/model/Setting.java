package io.github.dataflowintent.dsl.model;

/**
 * A well-formed value for one key.
 *
 * @param value empty for an entry that is only a name, such as {@code use_runner_v2}
 * @param reason why intent implies this value; empty when the user gave it outright
 */
public record Setting(Key key, String value, Origin origin, Role role, String reason)
    implements Sourced {

  /** What another source may do to the value. */
  public enum Role {
    /** A by-product of some intent: anything more specific replaces it. */
    DEFAULT,
    /** A later source may retune it. */
    TUNABLE,
    /** Any other value would defeat the intent. */
    BINDING
  }

  public static Setting given(Key key, String value, Origin origin) {
    return new Setting(key, value, origin, Role.TUNABLE, "");
  }

  public int precedence() {
    return role == Role.DEFAULT ? -1 : origin.source().precedence();
  }

  public boolean isOn() {
    return !value.equalsIgnoreCase("false");
  }

  public boolean is(String expected) {
    return value.equals(expected);
  }

  /**
   * Returns whether the values mean the same, as {@code enable_prime} and {@code enable_prime=true}
   * do.
   */
  public boolean agreesWith(Setting other) {
    return is(other.value) || (isPlainYes() && other.isPlainYes());
  }

  private boolean isPlainYes() {
    return value.isEmpty() || value.equalsIgnoreCase("true");
  }

  /** Returns the value of a whole-number setting, whose form was checked when it was read. */
  public int intValue() {
    return Integer.parseInt(value);
  }

  /**
   * Returns how to give {@code newValue} instead: in the user's own form where that holds the
   * value.
   */
  public String rewrite(Object newValue) {
    boolean ownForm = !value.isEmpty() && origin.value().strip().equalsIgnoreCase(value);
    return ownForm ? origin.with(newValue).toString() : key.flag(newValue);
  }

  @Override
  public String toString() {
    return origin.toString();
  }
}
