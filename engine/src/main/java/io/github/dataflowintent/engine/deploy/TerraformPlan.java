package io.github.dataflowintent.engine.deploy;

import static io.github.dataflowintent.engine.deploy.JsonFile.at;
import static io.github.dataflowintent.engine.deploy.JsonFile.isTrue;
import static io.github.dataflowintent.engine.deploy.JsonFile.items;
import static io.github.dataflowintent.engine.deploy.JsonFile.members;
import static io.github.dataflowintent.engine.deploy.JsonFile.textAt;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.model.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the Dataflow jobs in what {@code terraform show -json} prints for a plan. */
public final class TerraformPlan {
  private static final Map<String, LaunchFormat> TYPES =
      Map.of(
          "google_dataflow_flex_template_job",
          LaunchFormat.TERRAFORM_FLEX,
          "google_dataflow_job",
          LaunchFormat.TERRAFORM_CLASSIC);

  /** The key of one instance in an address, such as {@code [0]} or {@code ["eu"]}. */
  private static final Pattern INSTANCE =
      Pattern.compile("\\[(?:[0-9]++|\"(?:[^\"\\\\]++|\\\\.)*+\")]");

  private final JsonObject root;

  /** Each resource's block, by its address without instances. */
  private final Map<String, JsonElement> blocks = new HashMap<>();

  private TerraformPlan(JsonObject root) {
    this.root = root;
    Deque<Map.Entry<String, JsonElement>> modules =
        new ArrayDeque<>(List.of(Map.entry("", at(root, "configuration", "root_module"))));
    while (!modules.isEmpty()) {
      Map.Entry<String, JsonElement> module = modules.pop();
      items(at(module.getValue(), "resources"))
          .forEach(block -> blocks.put(module.getKey() + textAt(block, "address"), block));
      members(at(module.getValue(), "module_calls"))
          .forEach(
              (name, call) ->
                  modules.add(
                      Map.entry(module.getKey() + "module." + name + ".", at(call, "module"))));
    }
  }

  /** Returns the jobs that exist once the plan is applied. */
  public static List<Deployment> read(JsonFile file) {
    JsonObject root = file.root();
    JsonElement changes = at(root, "resource_changes");
    if (!root.has("format_version")
        || !(changes.isJsonArray() || (root.has("planned_values") && changes.isJsonNull()))) {
      throw new UnreadableException(
          file
              + " is not a plan"
              + (root.has("values") ? ", but a state" : "")
              + ". Run terraform plan -out=FILE, and then terraform show -json FILE.");
    }
    if (!textAt(root, "format_version").matches("[01](\\..*)?")) {
      throw new UnreadableException(
          file + " has a format_version that this checker does not know.");
    }
    if (isTrue(at(root, "errored"))) {
      throw new UnreadableException(
          file + " is of a plan that failed, so jobs may be missing from it.");
    }
    TerraformPlan plan = new TerraformPlan(root);
    return items(changes).stream()
        .flatMap(resource -> Stream.ofNullable(plan.job(resource)))
        .toList();
  }

  private @Nullable Deployment job(JsonElement resource) {
    String address = textAt(resource, "address");
    if (address.isEmpty() || textAt(resource, "type").isEmpty()) {
      throw new UnreadableException("A resource of the plan has no address or no type.");
    }
    LaunchFormat format = TYPES.get(textAt(resource, "type"));
    JsonElement change = at(resource, "change");
    List<String> actions = items(at(change, "actions")).stream().map(JsonFile::textAt).toList();
    if (format == null
        || textAt(resource, "mode").equals("data")
        || actions.equals(List.of("delete"))
        || actions.equals(List.of("forget"))) {
      return null;
    }
    if (!at(change, "after").isJsonObject()) {
      throw new UnreadableException(
          "The plan does not say what " + Text.excerpt(address) + " will be.");
    }
    JsonElement block =
        blocks.getOrDefault(INSTANCE.matcher(address).replaceAll(""), JsonNull.INSTANCE);
    return new TerraformJob(format, change, at(block, "expressions"))
        .read(address, providersRegion(block));
  }

  /**
   * Returns the provider's region, if it is written out or is a variable of the root module that is
   * not sensitive.
   */
  private String providersRegion(JsonElement block) {
    JsonElement provider =
        at(root, "configuration", "provider_config", textAt(block, "provider_config_key"));
    JsonElement region = at(provider, "expressions", "region");
    List<JsonElement> references = items(at(region, "references"));
    String variable =
        references.size() == 1 ? textAt(references.get(0)).replaceFirst("^var\\.", "") : "";
    boolean usable =
        at(provider, "module_address").isJsonNull()
            && !isTrue(
                at(root, "configuration", "root_module", "variables", variable, "sensitive"));
    String value = usable ? textAt(root, "variables", variable, "value") : "";
    // A plan does not give the expression, but one that makes something else of a region's name is
    // unlikely.
    return Names.REGIONS.contains(value) ? value : textAt(region, "constant_value");
  }
}
