package io.github.dataflowintent.engine.deploy;

import io.github.dataflowintent.engine.model.Key;

/**
 * A value that a launch gives, but that cannot be known here.
 *
 * @param key what it sets; {@link #ANY_OPTION} or {@link #ANY_PARAMETER} if not even that is known
 * @param name what the user calls it
 * @param why the rest of a clause that starts with the name
 */
public record Unknown(Key key, String name, String why) {
  static final Key ANY_OPTION = Key.of("any option");
  static final Key ANY_PARAMETER = Key.of("any parameter");

  String clause() {
    return name + " " + why;
  }
}
