package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.input.UserOptions;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code @Flags}, configuration, setters, flags and changes made in code, all in one way. */
public final class InputReader {
  private final UserOptions userOptions;
  private final Reporter out;
  private final BeamValues beamValues;
  private final UserValueReader own;
  private final Repeats settings;

  private InputReader(UserOptions userOptions, Moment moment, Reporter out) {
    this.userOptions = userOptions;
    this.out = out;
    this.beamValues = new BeamValues(userOptions, moment, out);
    this.own = new UserValueReader(userOptions, out);
    this.settings = new Repeats(moment, out);
  }

  public static ParsedInputs read(JobInputs job, Moment moment, Reporter out) {
    LaunchInputs launch = job.launch();
    List<Origin> declaredFlags = new ArrayList<>();
    for (AttributeValue<String> flag : job.intent().each(Attribute.FLAGS)) {
      declaredFlags.add(flag.origin());
    }
    List<Origin> arguments = new ArrayList<>();
    for (String argument : launch.args()) {
      arguments.add(new Origin(Channel.FLAG, "", argument, "", null));
    }

    InputReader reader = new InputReader(job.userOptions(), moment, out);
    reader.readAll(FlagSyntax.parse(declaredFlags, job.userOptions(), moment, out));
    reader.readAll(
        launch.config().isEmpty()
            ? List.of()
            : ConfigKeys.select(launch.config(), job.name(), job.userOptions(), out));
    reader.readAll(launch.setters());
    reader.own.putAll(launch.userSetters());
    reader.readAll(FlagSyntax.parse(arguments, job.userOptions(), moment, out));
    reader.readAll(launch.changes().set());
    return new ParsedInputs(
        reader.settings.all(), reader.own.byName(), TeamFiles.read(job.teamFiles(), out));
  }

  private void readAll(List<RawSetting> inputs) {
    for (RawSetting input : inputs) {
      String name = input.key().option();
      OptionType type =
          namesBaseline(input) ? OptionType.of(ValueType.TEXT) : BeamOptions.type(name);
      UserOption userOption = userOptions.byName().get(name);
      if (name.equals(Key.LABELS)
          && (input.origin().channel() == Channel.SETTER || !input.key().entry().isEmpty())) {
        String shown = Redaction.cut(input.value());
        settings.add(
            Setting.given(input.key(), shown, input.origin().with(shown)).withRaw(input.value()));
      } else if (userOption != null
          && input.key().isReserved()
          && input.origin().channel().isDeployment()) {
        out.report(InputRules.SPELLING.firmIf(true), input.origin())
            .problem("--%s is a flag of dataflow-intent, but your options declare it too.", name)
            .fix("Rename your option.");
      } else if (userOptions.takenOver().contains(name)) {
        settings.add(
            Setting.given(input.key(), Redaction.HIDDEN, input.origin().masked())
                .withRaw(input.value())
                .unread());
      } else if (type != null) {
        settings.countOnce(input, type);
        beamValues.read(input, type).forEach(settings::add);
      } else if (userOption != null || OptionNames.passesThrough(input, userOptions, out)) {
        own.read(input, userOption);
      }
    }
  }

  /** Until the user's options are known, a flag of that name may be one of them. */
  private boolean namesBaseline(RawSetting input) {
    return Keys.BASELINE_FLAGS.contains(input.key())
        && userOptions.complete()
        && !userOptions.byName().containsKey(input.key().option());
  }
}
