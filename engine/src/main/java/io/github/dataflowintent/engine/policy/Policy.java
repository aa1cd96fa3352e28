package io.github.dataflowintent.engine.policy;

import io.github.dataflowintent.engine.model.Channel;
import io.github.dataflowintent.engine.model.HasOrigin;
import io.github.dataflowintent.engine.model.Origin;
import io.github.dataflowintent.engine.model.Text;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one policy file asks of every job. Its values were checked when it was read.
 *
 * @param values a list's items, or the one value of another key
 * @param exemptions by the class's name, with dots between nested classes
 */
public record Policy(
    String file, Map<PolicyKey, List<String>> values, Map<String, Set<PolicyKey>> exemptions)
    implements HasOrigin {
  public Policy {
    values = Map.copyOf(values);
    exemptions = Map.copyOf(exemptions);
  }

  /** Returns the policy without the keys that this class need not meet. */
  public Policy forClass(String binaryName) {
    Map<PolicyKey, List<String>> kept = new HashMap<>(values);
    kept.keySet().removeAll(exemptions.getOrDefault(dotted(binaryName), Set.of()));
    return new Policy(file, kept, Map.of());
  }

  public static String dotted(String className) {
    return className.replace('$', '.');
  }

  /** Returns a list's items, of which there are none if the key is left out. */
  public List<String> items(PolicyKey key) {
    return values.getOrDefault(key, List.of());
  }

  public boolean requires(PolicyKey key) {
    return items(key).contains("true");
  }

  public @Nullable BigDecimal limit(PolicyKey key) {
    return items(key).isEmpty() ? null : new BigDecimal(items(key).get(0));
  }

  /** Returns the key with its value and its file, for a finding. */
  public String cite(PolicyKey key) {
    return "\"" + key + " = " + Text.excerpt(Text.list(items(key))) + "\" in " + file;
  }

  @Override
  public Origin origin() {
    return Origin.of(Channel.CODE, file);
  }
}
