package io.github.dataflowintent.engine.rules;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.input.Moment;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.Setting;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.resolve.ResolvedJob;
import io.github.dataflowintent.engine.resolve.Settings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Regions, zones and Cloud Storage locations. */
final class LocationRules {
  static final RuleSet RULES = RuleSet.onDataflowsSettings("Regions, zones and buckets");

  private static final Rule REGION = RULES.badValue("region-malformed", Docs.LOCATIONS);
  private static final Rule ZONE = RULES.badValue("zone-malformed", Docs.REGIONS);
  private static final Rule TWO_PLACES =
      RULES.refusal("worker-location-conflict", Docs.BEAM_RUNNER);
  private static final Rule OUTSIDE = RULES.error("zone-outside-region", Docs.REGIONS);
  private static final Rule BUCKET = RULES.badValue("bucket-path", Docs.BEAM_PATHS);
  private static final Rule JOB_FILE = RULES.refusedValue("template-location", Docs.BEAM_RUNNER);
  private static final Rule REGION_MISSING = RULES.warning("region-missing", Docs.BEAM_RUNNER);
  private static final Rule REGION_UNKNOWN = RULES.warning("region-unknown", Docs.LOCATIONS);
  private static final Rule PINNED = RULES.warning("zone-pinned", Docs.REGIONS);
  private static final Rule DEPRECATED = RULES.note("zone-deprecated", Docs.BEAM_RUNNER);

  private static final Pattern ZONE_NAME =
      Pattern.compile("(" + Names.REGION_NAME + ")-[a-z][a-z0-9]{0,5}");
  private static final Pattern BUCKET_PATH =
      Pattern.compile("gs://[a-z0-9][a-z0-9._-]{0,220}[a-z0-9](/.*)?");

  private LocationRules() {}

  /** Returns the job's region, if it is given and well-formed. */
  static @Nullable Setting region(ResolvedJob job) {
    Setting region = job.get(Keys.REGION);
    return region != null && Names.REGION_NAME.matcher(region.value()).matches() ? region : null;
  }

  static void check(ResolvedJob job, Reporter out) {
    Setting runner = job.directLaunch();
    if (runner != null && job.get(Keys.REGION) == null) {
      out.report(REGION_MISSING, runner)
          .problem(
              "%s has no region. Beam will ask the environment and gcloud for one, and fail if they"
                  + " have none.",
              runner)
          .fix("Add %s, or the region of your data.", Keys.REGION.flag("us-central1"));
    }
    Setting workerRegion = job.get(Keys.WORKER_REGION);
    checkRegion(job.get(Keys.REGION), out);
    checkRegion(workerRegion, out);
    Setting region = region(job);
    if (region != null && workerRegion != null && !workerRegion.agreesWith(region)) {
      out.report(OUTSIDE, workerRegion)
          .problem(
              "%s differs from %s. Workers outside the job's region are not supported.",
              workerRegion, region)
          .fix("Remove %s.", workerRegion);
    }
    checkOnePlace(job, out);
    Setting zone = job.get(Keys.WORKER_ZONE);
    if (zone != null) {
      checkZone(job, zone, region, out);
    }
    for (Key key :
        List.of(
            Keys.TEMP_LOCATION,
            Keys.GCP_TEMP_LOCATION,
            Keys.STAGING_LOCATION,
            Keys.PROFILES_LOCATION,
            Keys.TEMPLATE_LOCATION,
            Keys.JOB_FILE)) {
      Setting path = job.get(key);
      if (path != null) {
        checkPath(job, path, out);
      }
    }
    checkJobFile(job, out);
  }

  private static void checkJobFile(ResolvedJob job, Reporter out) {
    Setting template = job.get(Keys.TEMPLATE_LOCATION);
    Setting copy = job.get(Keys.JOB_FILE);
    Setting file = template != null ? template : copy;
    if (template != null && copy != null) {
      out.report(JOB_FILE, copy)
          .problem("Beam refuses %s beside %s.", copy, template)
          .fix("Remove %s.", copy);
    } else if (file != null
        && !file.value().startsWith("/")
        && !Text.lower(file.value()).matches("(?s)gc?s:.*")) {
      out.report(JOB_FILE, file)
          .problem("Beam refuses %s, which is neither an absolute path nor on Cloud Storage.", file)
          .fix("Write %s.", file.rewrite("gs://<bucket>/<file>"));
    }
  }

  private static void checkRegion(@Nullable Setting region, Reporter out) {
    if (region == null || Names.REGIONS.contains(region.value())) {
      return;
    }
    Matcher asZone = ZONE_NAME.matcher(region.value());
    String nearest = Text.nearest(region.value(), Names.REGIONS);
    if (asZone.matches()) {
      out.report(REGION, region)
          .problem("%s names a zone, not a region.", region)
          .fix("Write %s.", region.rewrite(asZone.group(1)));
    } else if (!Names.REGION_NAME.matcher(region.value()).matches()) {
      out.report(REGION, region)
          .problem("%s is not a region's name.", region)
          .fix(
              "Write %s%s.",
              region.rewrite(requireNonNullElse(nearest, "us-central1")),
              nearest == null ? ", or another region" : "");
    } else {
      out.report(REGION_UNKNOWN, region)
          .problem("%s is not in the catalogue of Dataflow's regions.", region)
          .fix(
              "%s.",
              nearest == null
                  ? "Check the name"
                  : "Write " + region.rewrite(nearest) + ", if that is what you meant");
    }
  }

  private static void checkOnePlace(ResolvedJob job, Reporter out) {
    Settings settings = job.settings();
    Setting earlier = null;
    for (Key key :
        List.of(
            Keys.WORKER_ZONE,
            Keys.WORKER_REGION,
            Keys.LEGACY_ZONE,
            Keys.WORKER_REGION_EXPERIMENT)) {
      Setting place = settings.get(key);
      if (place != null && earlier != null) {
        // Beam lets the deprecated zone pass beside the experiment.
        boolean passes = earlier.key().equals(Keys.LEGACY_ZONE);
        out.report(passes ? TWO_PLACES.waivable(Rule.Waivable.ALWAYS) : TWO_PLACES, place)
            .problem("%s and %s both place the workers. Beam refuses the pair.", place, earlier)
            .fix("Remove %s.", place);
      }
      earlier = earlier != null ? earlier : place;
    }
  }

  private static void checkZone(
      ResolvedJob job, Setting zone, @Nullable Setting region, Reporter out) {
    Matcher name = ZONE_NAME.matcher(zone.value());
    if (!name.matches()) {
      boolean isRegion = Names.REGION_NAME.matcher(zone.value()).matches();
      String example =
          ZONE_NAME.matcher(Text.lower(zone.value())).matches()
              ? Text.lower(zone.value())
              : (region != null ? region.value() : isRegion ? zone.value() : "us-central1") + "-b";
      out.report(ZONE, zone)
          .problem("%s %s.", zone, isRegion ? "names a region, not a zone" : "is not a zone's name")
          .fix("Write %s, or remove it.", zone.rewrite(example));
      return;
    }
    if (region != null && !region.is(name.group(1))) {
      out.report(OUTSIDE, zone)
          .problem(
              "%s is not in %s. Workers outside the job's region are not supported.", zone, region)
          .fix("Write %s, or remove the zone.", region.rewrite(name.group(1)));
    } else if (region == null && !Names.REGIONS.contains(name.group(1))) {
      out.report(REGION_UNKNOWN, zone)
          .problem("%s is in no region of the catalogue.", zone)
          .fix(
              "Check the name; the nearest region is %s.",
              requireNonNullElse(Text.nearest(name.group(1), Names.REGIONS), "unknown"));
    }
    boolean legacy = zone.key().equals(Keys.LEGACY_ZONE);
    out.report(PINNED, zone)
        .problem(
            "%s pins the workers to one zone. Dataflow cannot then avoid a shortage or an outage"
                + " there.",
            zone)
        .fix(
            "Remove it, and give only the region%s.",
            legacy && job.moment() != Moment.TEMPLATE
                ? "; a zone that must stay is now called workerZone"
                : "");
    if (legacy && job.waives(PINNED.id())) {
      out.report(DEPRECATED, zone)
          .problem("%s is deprecated.", zone)
          .fix("Rename it to workerZone.");
    }
  }

  private static void checkPath(ResolvedJob job, Setting path, Reporter out) {
    Matcher bucket = BUCKET_PATH.matcher(path.value());
    String usualFolder = path.key().equals(Keys.STAGING_LOCATION) ? "/staging" : "/temp";
    String example = path.rewrite("gs://<bucket>" + usualFolder);
    if (Text.lower(path.value()).matches("(?s)gc?s:.*") && !bucket.matches()) {
      out.report(BUCKET, path)
          .problem(
              "%s does not name a bucket. A bucket's name follows gs:// and is in lower case.",
              path)
          .fix("Write %s.", example);
      return;
    }
    // A template's launch has fields for these two, which take nothing but Cloud Storage.
    boolean field =
        job.moment() == Moment.TEMPLATE
            && List.of(Keys.TEMP_LOCATION, Keys.STAGING_LOCATION).contains(path.key());
    // Beam falls back on tempLocation when there is no gcpTempLocation.
    Key gcpTemp =
        job.get(Keys.GCP_TEMP_LOCATION) == null ? Keys.TEMP_LOCATION : Keys.GCP_TEMP_LOCATION;
    boolean beamChecks =
        job.onDataflow() != null
            && !job.inputs().launcher().isClassic()
            && job.get(Keys.PATH_VALIDATOR) == null
            && List.of(gcpTemp, Keys.STAGING_LOCATION, Keys.PROFILES_LOCATION).contains(path.key());
    if (!beamChecks && !field) {
      return;
    }
    if (!bucket.matches()) {
      out.report(BUCKET, path)
          .problem("%s is not on Cloud Storage, which %s needs.", path, job.onDataflow())
          .fix("Write %s.", example);
      return;
    }
    String object = requireNonNullElse(bucket.group(1), "/");
    if (beamChecks && (object.equals("/") || object.substring(1).contains("//"))) {
      String folder = object.replaceAll("/+", "/");
      out.report(BUCKET.warningIf(!job.inputs().launchesFromJava()), path)
          .problem(
              "Beam refuses %s. It needs a folder inside the bucket, with no doubled slash.", path)
          .fix(
              "Write %s.",
              path.rewrite(
                  "gs://"
                      + path.value().split("/", -1)[2]
                      + (folder.equals("/") ? usualFolder : folder)));
    }
  }
}
