package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.input.LaunchInputs;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.AttributeValue;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Declaration;
import io.github.dataflowintent.engine.model.Origin;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** How much input is read at all. Within these limits a check fits in a small heap. */
public final class InputLimits {
  static final int MOST_ARGUMENTS = 10_000;
  static final int LONGEST_VALUE = 1_000_000;
  static final int MOST_CHARACTERS = 10_000_000;
  static final int MOST_ENTRIES = 100_000;

  /** How far into an argument its value may start. */
  private static final int LONGEST_NAME = 256;

  private static final Origin INPUT = Origin.of(Channel.FLAG, "the input");

  private InputLimits() {}

  /** Reports input that is past a limit, from lengths alone, and returns whether there is none. */
  public static boolean allow(JobInputs job, Reporter out) {
    LaunchInputs launch = job.launch();
    if (launch.args().size() > MOST_ARGUMENTS) {
      out.report(InputRules.TOO_LONG, INPUT)
          .problem(
              "There are %d arguments, and the limit is %d.", launch.args().size(), MOST_ARGUMENTS)
          .fix("Give a list as one flag with commas between its items.");
      return false;
    }
    LongSummaryStatistics lengths = new LongSummaryStatistics();
    for (String argument : launch.args()) {
      String start = argument.substring(0, Math.min(argument.length(), LONGEST_NAME));
      lengths.accept(argument.length() - start.indexOf('=') - 1);
    }
    for (Map.Entry<String, String> property : launch.config().entrySet()) {
      if (ConfigKeys.mayBeOurs(property.getKey())) {
        lengths.accept(Math.max(property.getKey().length(), property.getValue().length()));
      }
    }
    if (launch.config().keySet().stream().filter(ConfigKeys::mayBeOurs).count() > MOST_ENTRIES) {
      out.report(InputRules.TOO_LONG, INPUT)
          .problem("There are more than %d configuration keys for pipelines.", MOST_ENTRIES)
          .fix("Remove some.");
      return false;
    }
    for (RawSetting setter : launch.setters()) {
      lengths.accept(Math.max(setter.key().entry().length(), setter.value().length()));
    }
    for (Declaration declaration : job.intent().all()) {
      for (AttributeValue<?> declared : declaration.values()) {
        lengths.accept(declared.value().toString().length());
      }
    }
    boolean oneValue = lengths.getMax() > LONGEST_VALUE;
    if (!oneValue && lengths.getSum() <= MOST_CHARACTERS) {
      return true;
    }
    out.report(InputRules.TOO_LONG, INPUT)
        .problem(
            "%s %d characters, and the limit is %d.",
            oneValue ? "One value has" : "Together the values have",
            oneValue ? lengths.getMax() : lengths.getSum(),
            oneValue ? LONGEST_VALUE : MOST_CHARACTERS)
        .fix("Put the text in a file, and pass the file's path.");
    return false;
  }

  static void reportTooManyEntries(Reporter out) {
    out.report(InputRules.TOO_LONG, INPUT)
        .problem(
            "There are more than %d experiments, service options, hints, labels and waivers.",
            MOST_ENTRIES)
        .fix("Remove some.");
  }
}
