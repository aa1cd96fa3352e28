package io.github.dataflowintent.engine.input;

import io.github.dataflowintent.engine.catalog.LaunchFormat;
import io.github.dataflowintent.engine.model.Origin;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What starts a job, apart from the settings that it gives.
 *
 * @param format null unless a deployment launches a template
 * @param unread why some of the launch cannot be judged, each as a clause
 * @param parameters the names that are given as a template's parameters, or as the flags of a
 *     command
 * @param cancels what makes Terraform cancel the job when it replaces it, if anything does
 */
public record Launcher(
    @Nullable LaunchFormat format,
    List<Slip> slips,
    List<String> unread,
    Set<String> parameters,
    @Nullable Origin cancels) {
  public static final Launcher NONE = new Launcher(null, List.of(), List.of(), Set.of(), null);

  /**
   * A fault in how the launch is written for its tool, in whole sentences that quote no value.
   *
   * @param refused whether it is known to stop the launch
   */
  public record Slip(boolean refused, String problem, String fix) {}

  public boolean isClassic() {
    return format != null && format.isClassic();
  }
}
