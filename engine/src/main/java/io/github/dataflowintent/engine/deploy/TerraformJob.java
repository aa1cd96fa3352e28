package io.github.dataflowintent.engine.deploy;

import static io.github.dataflowintent.engine.deploy.JsonFile.at;
import static io.github.dataflowintent.engine.deploy.JsonFile.isTrue;
import static io.github.dataflowintent.engine.deploy.JsonFile.items;
import static io.github.dataflowintent.engine.deploy.JsonFile.members;
import static io.github.dataflowintent.engine.deploy.JsonFile.textAt;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import io.github.dataflowintent.engine.catalog.LaunchField;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.input.RawSetting;
import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Origin;

/** Reads the planned change of one Dataflow resource. */
final class TerraformJob {
  /** What Dataflow said of the job that the resource already has. */
  static final RawSetting RUNNING_STREAM =
      new RawSetting(
          Keys.STREAMING, "true", Origin.of(Channel.FLAG, "type = \"JOB_TYPE_STREAMING\""));

  private static final String AT_APPLY = "is known only at apply time";

  private final LaunchFormat format;
  private final JsonElement change;
  private final JsonElement expressions;
  private final TemplateFields fields;

  /** Takes the resource's change, and the expressions of its block if the plan has them. */
  TerraformJob(LaunchFormat format, JsonElement change, JsonElement expressions) {
    this.format = format;
    this.change = change;
    this.expressions = expressions;
    this.fields = new TemplateFields(format);
  }

  Deployment read(String address, String providersRegion) {
    LaunchField.allIn(format)
        .forEach(
            (name, field) -> {
              // What the block does not set, the provider computes, or has read back from the
              // running job.
              if (expressions.isJsonNull()
                  || !at(expressions, name).isJsonNull()
                  || (field == LaunchField.REGION && !after(name).isEmpty())) {
                read(new TemplateFields.Source(field, name));
              }
            });
    addProvidersLabels();
    addRegionIfUnset(providersRegion);
    if (textAt(change, "before", "type").equals("JOB_TYPE_STREAMING")
        && after("parameters", "streaming").isEmpty()) {
      fields.addImplied(RUNNING_STREAM, null);
    }
    // A job that is replaced ends by the value that its state has.
    boolean replaced = items(at(change, "actions")).contains(new JsonPrimitive("delete"));
    Origin cancel = new Spelling(format).field("on_delete", "cancel");
    return fields.deployment(
        address,
        after("on_delete").equals("cancel")
            ? cancel
            : replaced && textAt(change, "before", "on_delete").equals("cancel")
                ? Origin.of(Channel.FLAG, cancel + ", which the state still has,")
                : null);
  }

  private void read(TemplateFields.Source source) {
    JsonElement unknown = at(change, "after_unknown", source.name());
    JsonElement sensitive = at(change, "after_sensitive", source.name());
    if (isTrue(unknown) || items(unknown).stream().anyMatch(JsonFile::isTrue)) {
      fields.addUnknown(source, null, AT_APPLY);
    }
    members(unknown)
        .forEach(
            (key, mark) -> {
              if (isTrue(mark)) {
                fields.addUnknown(source, isTrue(sensitive) ? null : key, AT_APPLY);
              }
            });
    for (JsonField.Part part : JsonField.parts(source, at(change, "after", source.name()))) {
      String hiddenAs =
          isTrue(sensitive) || items(sensitive).stream().anyMatch(JsonFile::isTrue)
              ? source.name()
              : part.key() != null && isTrue(at(sensitive, part.key()))
                  ? source.name() + "." + part.key()
                  : null;
      JsonField.add(
          fields, new TemplateFields.Source(source.field(), source.name(), hiddenAs), part);
    }
  }

  /**
   * The plan marks none of the merged labels as sensitive, so only those that the resource lacks
   * are taken from there.
   */
  private void addProvidersLabels() {
    TemplateFields.Source source = new TemplateFields.Source(LaunchField.LABELS, "default_labels");
    if (isTrue(at(change, "after_unknown", "terraform_labels"))
        && !isTrue(at(change, "after_unknown", "labels"))) {
      fields.addUnknown(source, null, AT_APPLY);
    }
    for (JsonField.Part part : JsonField.parts(source, at(change, "after", "terraform_labels"))) {
      String key = requireNonNull(part.key());
      // Nor does it say whether the provider's own came from a sensitive variable.
      if (!key.startsWith("goog-") && at(change, "after", "labels", key).isJsonNull()) {
        JsonField.add(
            fields,
            new TemplateFields.Source(LaunchField.LABELS, source.name(), source.name() + "." + key),
            part);
      }
    }
  }

  /** The provider looks at the resource's zone before its own region. */
  private void addRegionIfUnset(String providers) {
    boolean written = expressions.isJsonNull() || !at(expressions, "region").isJsonNull();
    if (!after("region").isEmpty() || (written && isTrue(at(change, "after_unknown", "region")))) {
      return;
    }
    String zone = after("zone");
    if (zone.matches(Names.REGION_NAME + "-[a-z]")) {
      fields.addImplied(
          new RawSetting(
              Keys.REGION,
              zone.substring(0, zone.length() - 2),
              Origin.of(Channel.FLAG, "the region of zone = \"" + zone + "\"")),
          isTrue(at(change, "after_sensitive", "zone")) ? "zone" : null);
    } else if (providers.isEmpty() || isTrue(at(change, "after_unknown", "zone"))) {
      fields.addUnknownRegion("is left to the provider, and --region was not given");
    } else {
      fields.addImplied(
          new RawSetting(
              Keys.REGION,
              providers,
              new Origin(Channel.FLAG, "the provider's region = \"", providers, "\"", null)),
          null);
    }
  }

  private String after(String... path) {
    return textAt(at(change, "after"), path);
  }
}
