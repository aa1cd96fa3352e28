package io.github.dataflowintent.dsl.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DataflowJob;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.Baselines;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.engine.baseline.DataType;
import io.github.dataflowintent.engine.baseline.StoredBaseline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.io.range.OffsetRange;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.splittabledofn.RestrictionTracker;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds each stored format against the job that it was saved from. Users have such files, so
 * neither the files nor the job may change.
 */
class FormatTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/baseline-format-1.json");

  @TempDir Path folder;

  private static final Schema ORDER =
      Schema.builder()
          .addStringField("id")
          .addNullableInt64Field("cents")
          .addArrayField("tags", Schema.FieldType.STRING)
          .addMapField("prices", Schema.FieldType.STRING, Schema.FieldType.DOUBLE)
          .addRowField("to", Schema.builder().addStringField("city").build())
          .addLogicalTypeField("size", EnumerationType.create("S", "L"))
          .build();

  enum Kind {
    WEB,
    SHOP
  }

  static final class Visit implements Serializable {
    private static final long serialVersionUID = 7L;
    List<Page> pages;
    Kind kind;
  }

  static final class Page implements Serializable {
    String path;
  }

  static final class Av {
    int count;
  }

  static final class Cents extends CustomCoder<Long> {
    private static final long serialVersionUID = 3L;
    private final Coder<Long> inner = VarLongCoder.of();

    @Override
    public void encode(Long cents, OutputStream out) throws IOException {
      inner.encode(cents, out);
    }

    @Override
    public Long decode(InputStream in) throws IOException {
      return inner.decode(in);
    }
  }

  static final class Keep extends DoFn<KV<String, Long>, String> {
    @StateId("last")
    final StateSpec<ValueState<Row>> last = StateSpecs.value(RowCoder.of(ORDER));

    @StateId("visits")
    final StateSpec<MapState<String, Visit>> visits =
        StateSpecs.map(StringUtf8Coder.of(), SerializableCoder.of(Visit.class));

    @StateId("avros")
    final StateSpec<BagState<Av>> avros = StateSpecs.bag(AvroCoder.of(Av.class));

    @TimerId("expiry")
    final TimerSpec expiry = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @ProcessElement
    public void process() {}

    @OnTimer("expiry")
    public void expire() {}
  }

  static final class LookUp extends DoFn<KV<String, Long>, Long> {
    @GetInitialRestriction
    public OffsetRange pages() {
      return new OffsetRange(0, 2);
    }

    @GetRestrictionCoder
    public Coder<OffsetRange> coder() {
      return new OffsetRange.Coder();
    }

    @ProcessElement
    public void process(RestrictionTracker<OffsetRange, Long> pages) {
      pages.checkDone();
    }
  }

  static final class Price extends DoFn<String, String> {
    @ProcessElement
    public void process() {}
  }

  private static IntentPipeline job(String... flags) {
    IntentPipeline pipeline =
        IntentPipeline.create(
            DataflowJob.streaming()
                .prime()
                .highFanOut("Price")
                .jobName("orders")
                .region("us-central1")
                .zone("us-central1-a")
                .args("--experiments=use_runner_v2", "--updateCompatibilityVersion=2.66.0")
                .args(flags)
                .build());
    PCollection<KV<String, Long>> sales =
        pipeline
            .apply("Ticks", GenerateSequence.from(0))
            .apply(
                "Window",
                Window.<Long>into(FixedWindows.of(Duration.standardMinutes(1)))
                    .withAllowedLateness(Duration.standardHours(1))
                    .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(5)))
                    .accumulatingFiredPanes())
            .apply("Key", WithKeys.of("shop"))
            .setCoder(KvCoder.of(StringUtf8Coder.of(), new Cents()));
    sales.apply(Sum.longsPerKey());
    sales.apply("Batch", GroupIntoBatches.ofSize(9));
    PCollectionView<Iterable<Long>> rates =
        sales.apply("Look up", ParDo.of(new LookUp())).apply("Rates", View.asIterable());
    sales
        .apply("Keep", ParDo.of(new Keep()))
        .apply("Price", ParDo.of(new Price()).withSideInputs(rates))
        .apply("Trim", MapElements.into(TypeDescriptors.strings()).via(String::strip))
        .apply("Publish", PubsubIO.writeStrings().to("projects/my-project/topics/prices"));
    return pipeline;
  }

  /** The file was saved with the newest supported Beam, and CI runs this on the oldest too. */
  private String withTodaysBeam() throws IOException {
    return Files.readString(FORMAT_1)
        .replace(
            "\"beam\" : \"2.73.0\"",
            "\"beam\" : \"" + ReleaseInfo.getReleaseInfo().getVersion() + "\"");
  }

  @Test
  void format1FitsItsJob() throws IOException {
    Plan plan =
        job("--checkBaseline=" + Files.writeString(folder.resolve("a.json"), withTodaysBeam()))
            .plan();
    assertThat(Baselines.findings(plan)).isEmpty();
    assertThat(plan.toString()).contains("no known incompatibility");
  }

  @Test
  void format1OpensWhole() throws IOException {
    StoredBaseline.Found read =
        (StoredBaseline.Found) BaselineJson.read(Files.readAllBytes(FORMAT_1));
    assertThat(FORMAT_1).hasBinaryContent(BaselineJson.write(read.baseline()));
    assertThat(read.baseline().types().values().stream().map(DataType::kind))
        .contains(DataType.Kind.values());
  }

  @Test
  void format1IsWhatIsSavedToday() throws IOException {
    Path saved = folder.resolve("a.json");
    Plans.explain(job("--explain", "--saveBaseline=" + saved));
    assertThat(saved).content().isEqualTo(withTodaysBeam());
  }
}
