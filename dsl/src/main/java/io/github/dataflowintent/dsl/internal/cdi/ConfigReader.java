package io.github.dataflowintent.dsl.internal.cdi;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.github.dataflowintent.dsl.internal.beam.OptionsInterface;
import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.input.JobInputs;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.read.ConfigKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;

/** Collects a pipeline's keys from MicroProfile Config, alike on every container. */
final class ConfigReader {
  /** Some containers list a variable only under this name. A profile may come first. */
  private static final Pattern VARIABLE = Pattern.compile("(?i)(?:_[a-z0-9]+_)?(dataflow_\\w+)");

  private static final Pattern PROFILE = Pattern.compile("^%[^.]*\\.");

  private final Config config;
  private final String classPrefix;
  private final Map<String, String> values = new HashMap<>();

  private ConfigReader(Config config, JobInputs job) {
    this.config = config;
    this.classPrefix = ConfigKeys.PREFIX + job.name() + ".";
  }

  static Map<String, String> read(Config config, JobInputs job) {
    ConfigReader reader = new ConfigReader(config, job);
    // A variable has lost its letter case, so only a look-up by name finds its option.
    reader.lookUp(BeamOptions.names());
    reader.lookUp(job.userOptions().byName().keySet());
    // Asking Beam what is registered takes seconds.
    if (!reader.notYetRead(reader.variables()).isEmpty()) {
      reader.lookUp(OptionsInterface.registered().keySet());
    }
    // Any other key is a slip that the rules should see.
    reader.notYetRead(reader.variables()).forEach(reader::copy);
    reader
        .notYetRead(reader.listed().filter(key -> key.startsWith(ConfigKeys.PREFIX)))
        .forEach(reader::copy);
    return reader.values;
  }

  private void lookUp(Set<String> flags) {
    for (String flag : flags) {
      copy(ConfigKeys.PREFIX + flag);
      copy(classPrefix + flag);
    }
  }

  /** Returns the names that are listed, without their profiles. An inactive one's have no value. */
  private Stream<String> listed() {
    return StreamSupport.stream(config.getPropertyNames().spliterator(), false)
        .map(name -> PROFILE.matcher(name).replaceFirst(""));
  }

  /** Returns the keys that environment variables stand for. */
  private Stream<String> variables() {
    return Stream.concat(listed(), System.getenv().keySet().stream())
        .map(VARIABLE::matcher)
        .filter(Matcher::matches)
        .map(variable -> keyOf(variable.group(1)));
  }

  private String keyOf(String variable) {
    String key = variable.startsWith("DATAFLOW") ? asListed(variable) : variable.replace('_', '.');
    return key.startsWith(asListed(classPrefix))
        ? classPrefix + key.substring(classPrefix.length())
        : key;
  }

  private List<String> notYetRead(Stream<String> keys) {
    Set<String> read = values.keySet().stream().map(ConfigReader::asListed).collect(toSet());
    return keys.filter(key -> !read.contains(asListed(key))).toList();
  }

  /** Returns the form in which other containers list a variable for this key. */
  private static String asListed(String key) {
    return Text.lower(key).replace('_', '.');
  }

  private void copy(String key) {
    ConfigValue value = config.getConfigValue(key);
    // An empty value unsets a key.
    if (value.getRawValue() != null && !value.getRawValue().isEmpty()) {
      String expanded = requireNonNullElse(value.getValue(), "");
      values.put(key, expanded.isEmpty() ? ConfigKeys.UNEXPANDED : expanded);
    }
  }
}
