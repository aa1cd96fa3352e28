package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;

/** A value as the user gave it, before it is checked. The key's entry is set only for one label. */
public record RawSetting(Key key, String value, Origin origin) {
  /** Where gcloud launches a template when it is given no region. */
  public static final RawSetting GCLOUDS_REGION =
      new RawSetting(
          Keys.REGION,
          "us-central1",
          Origin.of(Channel.FLAG, "gcloud's default region us-central1"));

  /** Returns whether this is a flag with no equals sign, which Beam reads as {@code true}. */
  public boolean isBare() {
    return origin.value().isEmpty() && value.equals("true");
  }
}
