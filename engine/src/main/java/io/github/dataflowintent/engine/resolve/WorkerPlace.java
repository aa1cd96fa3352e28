package io.github.dataflowintent.engine.resolve;

import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import java.util.ArrayList;
import java.util.List;

/** A setting that places the workers, and the region that it puts them in. */
public record WorkerPlace(Setting setting, String region) {

  /**
   * Returns every such setting that Beam gets. Rules keep them in the job's region, but can be
   * waived.
   */
  public static List<WorkerPlace> of(ResolvedJob job) {
    List<WorkerPlace> places = new ArrayList<>();
    for (Setting setting : job.settings().all()) {
      Key key = setting.key();
      boolean zone = key.equals(Keys.WORKER_ZONE) || key.equals(Keys.LEGACY_ZONE);
      boolean region =
          key.equals(Keys.WORKER_REGION)
              || key.equals(Keys.WORKER_REGION_EXPERIMENT)
              || Keys.WORKER_REGION_EXPERIMENT.equals(Settings.twinOf(key));
      if ((zone || region) && !setting.isBlank()) {
        places.add(
            new WorkerPlace(
                setting, zone ? setting.value().replaceFirst("-[^-]*$", "") : setting.value()));
      }
    }
    return places;
  }
}
