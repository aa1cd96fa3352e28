package io.github.dataflowintent.engine.deploy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonElement;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the body of a request that launches a template, by itself or among the arguments of
 * Airflow's operator.
 */
public final class RequestBody {
  /** Members that say nothing that a rule judges. */
  private static final Set<String> IDLE =
      Set.of(
          "containerSpec",
          "launchOptions",
          "validateOnly",
          "template",
          "environment.bypassTempDirValidation",
          "environment.dumpHeapOnOom",
          "environment.enableLauncherVmSerialPortLogging",
          "environment.saveHeapDumpsToGcsPath");

  private static final Pattern JINJA = Pattern.compile("\\{[{%]");
  private static final String FILLED_IN = "is filled in by Airflow";

  private final Map<String, LaunchField> known;
  private final TemplateFields fields;
  private String name = Deployment.NAMELESS;
  private boolean hasRegion;

  private RequestBody(LaunchFormat format) {
    this.known = LaunchField.allIn(format);
    this.fields = new TemplateFields(format);
    // They are in the URL, which Airflow makes from these.
    known.put("location", LaunchField.REGION);
    known.put("projectId", LaunchField.PROJECT);
  }

  public static Deployment read(JsonFile file) {
    Map<String, JsonElement> members = new LinkedHashMap<>(file.root().asMap());
    if (members.containsKey("body")) {
      // The operator's other arguments, such as task_id, are not sent.
      members.keySet().retainAll(Set.of("body", "location", "project_id", "projectId"));
      unwrap(members, "body");
    }
    boolean flex = unwrap(members, "launchParameter");
    if (!flex
        && members.keySet().stream().noneMatch(member -> camelCase(member).equals("jobName"))) {
      throw new UnreadableException(
          file
              + " is not a request that launches a template: it has neither launchParameter nor"
              + " jobName.");
    }
    RequestBody body =
        new RequestBody(flex ? LaunchFormat.REQUEST_FLEX : LaunchFormat.REQUEST_CLASSIC);
    members.forEach(body::read);
    if (flex) {
      body.require(members);
    }
    if (!body.hasRegion) {
      body.fields.addUnknownRegion("is in the request's URL, and --region was not given");
    }
    return body.fields.deployment(body.name, null);
  }

  /** Replaces a member with its own members, and returns whether it was there. */
  private static boolean unwrap(Map<String, JsonElement> members, String wrapper) {
    String written =
        members.keySet().stream()
            .filter(member -> camelCase(member).equals(wrapper))
            .findFirst()
            .orElse(null);
    if (written != null) {
      members.putAll(JsonFile.members(requireNonNull(members.remove(written))));
    }
    return written != null;
  }

  private void require(Map<String, JsonElement> written) {
    Set<String> members =
        written.entrySet().stream()
            .filter(
                member ->
                    member.getValue().isJsonObject()
                        || !JsonFile.textAt(member.getValue()).isEmpty())
            .map(member -> camelCase(member.getKey()))
            .collect(toSet());
    if (!members.contains("jobName")
        || Collections.disjoint(members, Set.of("containerSpecGcsPath", "containerSpec"))) {
      fields.refuse(
          "The launch of a Flex Template needs a jobName and a containerSpecGcsPath.",
          "Give launchParameter both.");
    }
  }

  private void read(String member, JsonElement value) {
    LaunchField field = known.get(camelCase(member));
    if (member.equals("environment")) {
      if (!value.isJsonObject() && !value.isJsonNull()) {
        throw new UnreadableException("The request's environment is not an object.");
      }
      JsonFile.members(value)
          .forEach((inner, innerValue) -> read("environment." + inner, innerValue));
    } else if (field != null) {
      TemplateFields.Source source = new TemplateFields.Source(field, member);
      if (isForAirflow(JsonFile.textAt(value)) && (field.isList() || field.isMap())) {
        fields.addUnknown(source, null, FILLED_IN);
      } else {
        JsonField.parts(source, value).forEach(part -> read(source, part));
      }
    } else if (!IDLE.contains(camelCase(member))) {
      fields.refuseName(member);
    }
  }

  private void read(TemplateFields.Source source, JsonField.Part part) {
    String text = requireNonNullElse(part.text(), "");
    hasRegion |= source.field() == LaunchField.REGION && !text.isEmpty();
    if (isForAirflow(text)) {
      boolean option =
          source.field() == LaunchField.PIPELINE_OPTIONS && text.matches("(?s)\\w+=.*");
      fields.addUnknown(
          source, option ? text.substring(0, text.indexOf('=')) : part.key(), FILLED_IN);
    } else {
      JsonField.add(fields, source, part);
    }
    name = source.field() == LaunchField.JOB_NAME && !text.isBlank() ? text : name;
  }

  private static boolean isForAirflow(String text) {
    return JINJA.matcher(text).find();
  }

  /** The API takes each name in snake case too. */
  private static String camelCase(String name) {
    return Pattern.compile("_([a-z])")
        .matcher(name)
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }
}
