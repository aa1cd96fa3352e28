package io.github.dataflowintent.engine.model;

/**
 * A value for one key.
 *
 * @param value what rules judge and print; empty for an entry that is only a name, such as {@code
 *     use_runner_v2}
 * @param derived whether the library worked the value out from intent, rather than being given it
 * @param reason why, in words for the plan; no behaviour depends on it
 * @param raw what Beam gets. It differs from {@code value} where it may hold a secret
 */
public record Setting(
    Key key, String value, Origin origin, Role role, boolean derived, String reason, String raw)
    implements HasOrigin {

  /** What another source may do to the value. */
  public enum Role {
    /** A by-product of some intent: anything more specific replaces it. */
    DEFAULT,
    /** A later source may retune it. */
    TUNABLE,
    /** Any other value would defeat the intent. */
    BINDING,
    /** Beam takes it as it is, but it is empty or malformed, so rules pass it over. */
    UNREAD
  }

  public static Setting derived(Key key, String value, Origin origin, Role role, String reason) {
    return new Setting(key, value, origin, role, true, reason, value);
  }

  public static Setting given(Key key, String value, Origin origin) {
    return new Setting(key, value, origin, Role.TUNABLE, false, "", value);
  }

  public Setting withRaw(String newRaw) {
    return new Setting(key, value, origin, role, derived, reason, newRaw);
  }

  public Setting unread() {
    return new Setting(key, value, origin, Role.UNREAD, derived, reason, raw);
  }

  public boolean isRead() {
    return role != Role.UNREAD;
  }

  /** Returns whether this is an option that was given with nothing after its equals sign. */
  public boolean isBlank() {
    return role == Role.UNREAD && raw.isEmpty() && key.entry().isEmpty();
  }

  public int precedence() {
    // What an unset variable leaves behind overrides nothing.
    return isBlank() ? -2 : role == Role.DEFAULT ? -1 : origin.channel().precedence();
  }

  /** Returns the flag for Beam, which is not for printing. */
  public String rawFlag() {
    return key.flag(raw);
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
    return raw.equals(other.raw) || (isPlainYes() && other.isPlainYes());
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
