package io.github.dataflowintent.dsl.model;

/** A value as the user gave it, before it is checked. The key's entry is set only for one label. */
public record Input(Key key, String value, Origin origin) {}
