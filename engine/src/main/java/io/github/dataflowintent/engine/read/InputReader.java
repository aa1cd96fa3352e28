package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.finding.Findings;
import io.github.dataflowintent.engine.model.Attribute;
import io.github.dataflowintent.engine.model.Declared;
import io.github.dataflowintent.engine.model.Input;
import io.github.dataflowintent.engine.model.JobDescription;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Launch;
import io.github.dataflowintent.engine.model.Moment;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.OwnOption;
import io.github.dataflowintent.engine.model.OwnOptions;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Source;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code @Flags}, configuration, setters, flags and changes made in code, all in one way. */
public final class InputReader {
  private final OwnOptions ownOptions;
  private final Findings out;
  private final BeamValues beamValues;
  private final OwnValues own;
  private final Repeats settings;

  private InputReader(OwnOptions ownOptions, Moment moment, Findings out) {
    this.ownOptions = ownOptions;
    this.out = out;
    this.beamValues = new BeamValues(ownOptions, moment, out);
    this.own = new OwnValues(ownOptions, out);
    this.settings = new Repeats(moment, out);
  }

  public static Given read(JobDescription job, Moment moment, Findings out) {
    Launch launch = job.launch();
    List<Origin> declaredFlags = new ArrayList<>();
    for (Declared<String> flag : job.intent().each(Attribute.FLAGS)) {
      declaredFlags.add(flag.origin());
    }
    List<Origin> arguments = new ArrayList<>();
    for (String argument : launch.args()) {
      arguments.add(new Origin(Source.FLAG, "", argument, "", null));
    }

    InputReader reader = new InputReader(job.own(), moment, out);
    reader.readAll(FlagSyntax.parse(declaredFlags, job.own(), moment, out));
    reader.readAll(
        launch.config().isEmpty()
            ? List.of()
            : ConfigKeys.select(launch.config(), job.name(), out));
    reader.readAll(launch.setters());
    reader.own.putAll(launch.ownSetters());
    reader.readAll(FlagSyntax.parse(arguments, job.own(), moment, out));
    reader.readAll(launch.changes().set());
    return new Given(reader.settings.all(), reader.own.byName());
  }

  private void readAll(List<Input> inputs) {
    for (Input input : inputs) {
      String name = input.key().option();
      OptionType type = BeamOptions.type(name);
      OwnOption ownOption = ownOptions.byName().get(name);
      if (name.equals(Key.LABELS) && input.origin().source() == Source.SETTER) {
        String shown = Redaction.cut(input.value());
        settings.add(
            Setting.given(input.key(), shown, input.origin().with(shown)).withRaw(input.value()));
      } else if (ownOption != null
          && input.key().isOurs()
          && input.origin().source().isDeployment()) {
        out.report(InputRules.SPELLING.firmIf(true), input.origin())
            .problem("--%s is a flag of dataflow-intent, but your options declare it too.", name)
            .fix("Rename your option.");
      } else if (ownOptions.takenOver().contains(name)) {
        settings.add(
            Setting.given(input.key(), Redaction.HIDDEN, input.origin().masked())
                .withRaw(input.value())
                .unread());
      } else if (type != null) {
        settings.countOnce(input, type);
        beamValues.read(input, type).forEach(settings::add);
      } else if (ownOption != null || OptionNames.passesThrough(input, ownOptions, out)) {
        own.read(input, ownOption);
      }
    }
  }
}
