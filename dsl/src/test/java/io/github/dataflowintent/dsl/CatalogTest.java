package io.github.dataflowintent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.engine.catalog.BeamOptions;
import io.github.dataflowintent.engine.catalog.Feature;
import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.catalog.Machine;
import io.github.dataflowintent.engine.catalog.Series;
import io.github.dataflowintent.engine.input.UserOption;
import io.github.dataflowintent.engine.model.Key;
import io.github.dataflowintent.engine.model.Keys;
import io.github.dataflowintent.engine.model.OptionType;
import io.github.dataflowintent.engine.model.ValueType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.options.DataflowPipelineOptions;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryOptions;
import org.apache.beam.sdk.options.SdkHarnessOptions;
import org.apache.beam.sdk.transforms.resourcehints.ResourceHintsOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  @Test
  void optionsHaveBeamsNamesAndTypes() {
    Map<String, OptionType> beams = new TreeMap<>();
    for (Class<?> type :
        List.of(
            DataflowPipelineOptions.class,
            BigQueryOptions.class,
            ResourceHintsOptions.class,
            SdkHarnessOptions.class)) {
      for (Method getter : type.getMethods()) {
        if (UserOption.isGetter(getter.getName()) && !Modifier.isStatic(getter.getModifiers())) {
          beams.put(UserOption.propertyName(getter.getName()), typeOf(getter));
        }
      }
    }

    Map<String, OptionType> ours = new TreeMap<>();
    BeamOptions.names().forEach(name -> ours.put(name, BeamOptions.type(name)));
    ours.keySet().removeIf(name -> Key.of(name).isOurs());
    assertThat(ours).containsExactlyInAnyOrderEntriesOf(beams);
  }

  private static OptionType typeOf(Method getter) {
    Class<?> type = getter.getReturnType();
    if (type.isEnum()) {
      return OptionType.choice(Stream.of(type.getEnumConstants()).map(String::valueOf).toList());
    }
    return switch (getter.getGenericReturnType().getTypeName()) {
      case "java.util.List<java.lang.String>" -> OptionType.of(ValueType.TEXT).inList();
      case "java.util.Map<java.lang.String, java.lang.String>" -> OptionType.of(ValueType.TEXT_MAP);
      case "org.apache.beam.sdk.options.ValueProvider<java.lang.Boolean>" ->
          OptionType.of(ValueType.BOOLEAN);
      default -> OptionType.of(ValueType.of(type.getName()));
    };
  }

  @Test
  void everyKeyAndAliasNamesAnOption() {
    assertThat(BeamOptions.names())
        .containsAll(Keys.plainOptions().stream().map(Key::option).toList())
        .containsAll(BeamOptions.aliases().stream().map(BeamOptions.Alias::option).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "n1-standard-4, 4, 15", "n2-highmem-128, 128, 864", "c4-standard-2, 2, 7",
        "c4d-standard-4, 4, 15",
    "c3d-highcpu-30, 30, 59", "e2-medium, 2, 4", "a2-megagpu-16g, 96, 1360",
        "custom-2-7680, 2, 7.5",
    "n2-custom-16-262144-ext, 16, 256"
  })
  void machinesHaveTheirNominalSize(String name, int cpu, double ramGb) {
    assertThat(Machine.named(name))
        .extracting(Machine::cpu, Machine::ramGb)
        .containsExactly(cpu, ramGb);
  }

  @ParameterizedTest
  @CsvSource({
    "4, 16, n2-standard-4",
    "4, 17, n2-highmem-4",
    "0, 16, n2-highmem-2",
    "3, 0, n2-standard-4",
    "4, 33, n2-highmem-8",
    "128, 864, n2-highmem-128"
  })
  void smallestN2HasFewestCpusThenLeastMemory(int cpu, int ramGb, String expected) {
    assertThat(Machine.smallestN2(cpu, ramGb).name()).isEqualTo(expected);
  }

  @Test
  void tablesAgreeWithEachOther() {
    assertThat(Machine.names()).allMatch(name -> Series.of(name) != null);
    for (String type : GpuOffer.types()) {
      assertThat(GpuOffer.of(type)).extracting(GpuOffer::count).doesNotHaveDuplicates();
      assertThat(GpuOffer.of(type))
          .allMatch(offer -> offer.fits(Machine.named(offer.exampleMachine())));
    }
    assertThat(Feature.names())
        .map(Feature::named)
        .allMatch(feature -> feature.accepts(feature.example()));
  }
}
