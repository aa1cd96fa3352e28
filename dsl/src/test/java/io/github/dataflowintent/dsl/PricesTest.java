package io.github.dataflowintent.dsl;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.dsl.testing.Team;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PricesTest {
  private static final DataflowJob JOB =
      DataflowJob.batch().machineType("n2-standard-4").maxWorkers(10).region("europe-west4");
  private static final String CLEAN =
      """
      region\titem\tusd
      europe-west4\tbatch_vcpu\t0.06
      europe-west4\tbatch_memory\t0.004
      europe-west4\tdisk_standard\t0.00006
      """;
  private static final double USD = 10 * (4 * 0.06 + 16 * 0.004 + 25 * 0.00006);

  static Stream<String> asPeopleSaveThem() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").strip(),
        CLEAN.toUpperCase(Locale.ROOT),
        CLEAN.replace("region\titem\tusd", "# Ours, from the invoice"),
        CLEAN.replace("\t", " \t\u00a0").replace("\n", "\t\t\n\t\t\n"),
        CLEAN.replaceAll("[^\t\n]+", "\"$0\""),
        CLEAN.replace("0.00006", "6E-05").replace("0.004", "0.004E+00").replace("0.06", "$.060"),
        CLEAN.replaceAll("(.+)\t(.+)\t(.+)", "$3\tnote\t$1\t$2"),
        CLEAN + CLEAN);
  }

  @ParameterizedTest
  @MethodSource
  void asPeopleSaveThem(String file) {
    Plan plan = Team.withPrices(file).get(JOB::plan);

    assertThat(plan.report().findings())
        .extracting(Finding::rule)
        .isEqualTo(Plans.rules(JOB.plan()));
    assertThat(plan.cost().usdPerHour()).isCloseTo(USD, within(1e-9));
    assertThat(plan.cost().isCeiling()).isTrue();
  }

  @Test
  void fileReplacesOnlyItsOwnRowsAndIsNamedWithItsDate() {
    String file =
        "region\titem\tunit\tusd\tmark\tsource_date\n"
            + "us-central1\tbatch_vcpu\tvCPU-hour\t0.1\tUNSURE\t2027-01-01";
    Plan plan = Team.withPrices(file).get(JOB.region("us-central1")::plan);

    assertThat(plan.cost().usdPerHour())
        .isCloseTo(10 * (4 * 0.1 + 16 * 0.003557 + 25 * 0.000054), within(1e-9));
    assertThat(plan.cost().isCeiling()).isFalse();
    assertThat(plan.toString().replaceAll("\\s+", ""))
        .contains("prices.tsv,asof2027-01-01", "us-central1,asof2026-09-08");
  }

  @Test
  void higherOfTwoFilesCountsInEitherOrder() {
    String cheaper = CLEAN.replace("0.06", "0.01");

    assertThat(List.of(Team.withPrices(CLEAN, cheaper), Team.withPrices(cheaper, CLEAN)))
        .allSatisfy(
            team ->
                assertThat(team.get(JOB::plan).cost().usdPerHour()).isCloseTo(USD, within(1e-9)));
  }

  @Test
  void budgetGoesByThem() {
    DataflowJob job =
        DataflowJob.batch().machineType("n2-standard-4").region("europe-west4").budget(3);

    assertThat(job.build().getMaxNumWorkers()).isEqualTo(10);
    assertThat(Team.withPrices(CLEAN).get(job::build).getMaxNumWorkers()).isEqualTo(9);
  }

  @Test
  void newGpuGetsAPriceAndAWarning() {
    Plan plan =
        Team.withPrices("europe-west4\tgpu:nvidia-z1\t100").get(JOB.gpu("nvidia-z1", 1)::plan);

    assertThat(plan.cost().usdPerHour()).isBetween(1000.0, 1010.0);
    assertThat(Plans.grades(plan)).contains("WARNING team-file-unknown-name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.06 | 0,06 | Line 2 of | has \"0,06\" in the column usd",
        "0.06 | 0 | Line 2 of | above zero",
        "0.06 | -1 | Line 2 of | above zero",
        "batch_memory | batch_memroy | Line 3 of | Write batch_memory",
        "batch_memory | batch_vcpu | Line 3 of | a second price for batch_vcpu",
        "europe-west4 | europe | Line 2 of | in the column region",
        "usd | 'usd\tmarks' | Line 1 of | Write mark",
        "usd | eur | Line 1 of | one column usd",
        "'\t' | ; | Line 1 of | no tabs"
      })
  void faultIsOneErrorThatNamesItsLine(String right, String wrong, String line, String cause) {
    Report report =
        Team.withPrices(CLEAN.replace(right, wrong)).get(JOB.allow("prices-invalid")::check);

    assertThat(report.errors())
        .singleElement()
        .asString()
        .contains("prices-invalid", line, "META-INF/dataflow/prices.tsv", cause);
  }

  @Test
  void priceForAnotherUnitIsRefused() {
    assertThat(
            Team.withPrices("region\titem\tunit\tusd\nus-east1\tdisk_ssd\tGB-month\t0.17")
                .get(JOB::check)
                .errors())
        .singleElement()
        .asString()
        .contains("for one GiB-hour");
  }

  @Test
  void fileThatIsNoSmallTextIsRefused() {
    assertThat(Team.withFile("prices.tsv", CLEAN.getBytes(UTF_16)).get(JOB::check).errors())
        .singleElement()
        .asString()
        .contains("not text in UTF-8");
    assertThat(Team.withPrices("#".repeat(1_000_001)).get(JOB::check).errors())
        .singleElement()
        .asString()
        .contains("which is the limit");
  }
}
