package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.read.ParsedInputs;
import io.github.dataflowintent.engine.wiring.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings that intent has asked for so far, and the job that they make with what the user
 * gave.
 */
final class Draft {
  private final JobInputs inputs;
  private final ParsedInputs given;
  private final Moment moment;
  private final List<Setting> intended = new ArrayList<>();
  private final Mode mode;

  Draft(JobInputs inputs, ParsedInputs given, Moment moment) {
    this.inputs = inputs;
    this.given = given;
    this.moment = moment;
    this.mode = Mode.of(inputs, moment, settings());
  }

  Mode mode() {
    return mode;
  }

  void add(Setting setting) {
    intended.add(setting);
  }

  void copy(Attribute<?> attribute, Key key) {
    AttributeValue<?> declared = inputs.intent().get(attribute);
    if (declared != null) {
      intended.add(Setting.given(key, declared.value().toString().strip(), declared.origin()));
    }
  }

  /** Adds a derived setting, unless the intent that would be its cause is absent. */
  void set(Key key, Object value, @Nullable HasOrigin cause, Setting.Role role, String reason) {
    if (cause != null) {
      intended.add(Setting.derived(key, value.toString(), cause.origin(), role, reason));
    }
  }

  Settings settings() {
    List<Setting> all = new ArrayList<>(intended);
    all.addAll(given.settings());
    return Settings.merge(all, inputs.launch().changes().removed());
  }

  /**
   * The job without later changes in code: hints or a machine, once chosen, are in the pipeline.
   */
  ResolvedJob asBuilt() {
    List<Setting> all = new ArrayList<>(intended);
    for (Setting setting : given.settings()) {
      if (setting.origin().channel() != Channel.CODE) {
        all.add(setting);
      }
    }
    return new ResolvedJob(
        inputs, moment, mode, Settings.merge(all, Set.of()), List.of(), given, Wiring.NONE);
  }

  ResolvedJob soFar() {
    return new ResolvedJob(
        inputs, moment, mode, settings(), List.copyOf(intended), given, Wiring.NONE);
  }
}
