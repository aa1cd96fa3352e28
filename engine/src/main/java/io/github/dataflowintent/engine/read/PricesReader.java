package io.github.dataflowintent.engine.read;

import io.github.dataflowintent.engine.catalog.GpuOffer;
import io.github.dataflowintent.engine.catalog.Names;
import io.github.dataflowintent.engine.catalog.Rate;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.input.TeamFile;
import io.github.dataflowintent.engine.model.Text;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.engine.price.Prices;
import io.github.dataflowintent.engine.price.Usd;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one price file. It stops at the first fault, since one mistake in a table is usually on
 * every line.
 */
final class PricesReader {
  private static final List<String> REQUIRED = List.of("region", "item", "usd");

  /** Columns without which a price would be trusted further than its author meant. */
  private static final List<String> OPTIONAL_CHECKS = List.of("mark", "unit");

  private final TeamFile file;
  private final Reporter out;
  private final Map<String, Rate> rates = new LinkedHashMap<>();
  private List<String> columns = List.of("region", "item", "usd", "mark", "date");

  /** What is wrong with a line, as the end of a sentence, and the fix. */
  private record Slip(String what, String fix) {}

  PricesReader(TeamFile file, Reporter out) {
    this.file = file;
    this.out = out;
  }

  List<Rate> read(String text) {
    int line = 0;
    for (String row : text.lines().toList()) {
      line++;
      List<String> cells = Stream.of(row.split("\t")).map(PricesReader::tidy).toList();
      String start = String.join("", cells);
      Slip slip = start.isEmpty() || start.startsWith("#") ? null : read(cells);
      if (slip != null) {
        out.report(TeamFiles.BAD_PRICES, TeamFiles.originOf(file))
            .problem("Line %d of %s %s.", line, file.name(), slip.what())
            .fix("%s.", slip.fix());
        return List.of();
      }
    }
    if (rates.isEmpty()) {
      TeamFiles.reportEmpty(file, out);
    }
    return List.copyOf(rates.values());
  }

  private static String tidy(String cell) {
    return Values.unquoted(cell.replaceAll("\\h", " ").strip()).strip();
  }

  private @Nullable Slip read(List<String> cells) {
    List<String> names =
        cells.stream().map(Text::lower).map(name -> name.endsWith("date") ? "date" : name).toList();
    if (cells.stream().filter(cell -> !cell.isEmpty()).count() < 2) {
      return new Slip(
          "has no tabs between its cells",
          "Separate region, item and usd with tabs, and start a comment with #");
    }
    if (Collections.disjoint(names, REQUIRED)) {
      return readRate(
          column ->
              columns.contains(column) && columns.indexOf(column) < cells.size()
                  ? cells.get(columns.indexOf(column))
                  : "");
    }
    columns = names;
    for (String name : names) {
      String meant = Text.nearest(name, OPTIONAL_CHECKS);
      if (meant != null && !meant.equals(name)) {
        return new Slip(
            "has the column " + name + ", which would be passed over", "Write " + meant);
      }
    }
    return REQUIRED.stream()
        .filter(column -> Collections.frequency(names, column) != 1)
        .findFirst()
        .map(
            column ->
                new Slip(
                    "is a header without exactly one column " + column,
                    "Name the columns region, item and usd"))
        .orElse(null);
  }

  private @Nullable Slip readRate(UnaryOperator<String> cell) {
    String region = Text.lower(cell.apply("region"));
    Item item = Item.named(Text.lower(cell.apply("item")));
    BigDecimal usd = Usd.parse(cell.apply("usd"));
    String mark = Text.lower(cell.apply("mark"));
    String unit = cell.apply("unit");
    if (!Names.REGION_NAME.matcher(region).matches()) {
      return wrong("region", cell, "Write a region's name, such as europe-west4, on each line");
    }
    if (item == null) {
      String nearest = Text.nearest(cell.apply("item"), Item.ids());
      return wrong(
          "item",
          cell,
          nearest != null
              ? "Write " + nearest
              : "Write gpu:<type> or one of " + Text.list(Item.ids()));
    }
    if (usd == null) {
      return wrong("usd", cell, "Write a number above zero with a decimal point, such as 0.056");
    }
    if (!List.of("", "sure", "unsure").contains(mark)) {
      return wrong("mark", cell, "Write SURE or UNSURE, or leave it empty");
    }
    if (!unit.isEmpty() && !plain(unit).equals(plain(item.unit()))) {
      return wrong("unit", cell, "Give the price of " + item.id() + " for one " + item.unit());
    }
    TeamFiles.checkKnown(region, Names.REGIONS, "region", file, out);
    String gpu = item.gpuType();
    if (gpu != null && Rate.listed(Prices.USUAL_REGION, item.id()) == null) {
      TeamFiles.checkKnown(gpu, GpuOffer.types(), "GPU", file, out);
    }
    Rate earlier =
        rates.put(
            Rate.keyOf(region, item.id()),
            new Rate(
                region,
                item.id(),
                usd,
                !mark.equals("unsure"),
                Text.excerpt(cell.apply("date")),
                file.name()));
    return earlier == null || earlier.usd().compareTo(usd) == 0
        ? null
        : new Slip("gives a second price for " + item.id() + " in " + region, "Keep one of them");
  }

  private static Slip wrong(String column, UnaryOperator<String> cell, String fix) {
    return new Slip(
        "has \"" + Text.excerpt(cell.apply(column)) + "\" in the column " + column, fix);
  }

  /** Google's pages write GB for GiB. */
  private static String plain(String unit) {
    return Text.squash(unit).replace("gib", "gb").replace(" ", "");
  }
}
