package io.github.dataflowintent.engine.plan;

import com.google.gson.JsonObject;
import io.github.dataflowintent.engine.catalog.Rate;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Charge;
import io.github.dataflowintent.engine.price.Item;
import io.github.dataflowintent.engine.read.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The member {@code cost} of a plan's JSON. */
public final class CostJson {
  private CostJson() {}

  public static JsonObject of(CostPlan cost) {
    Bill bill = cost.bill();
    JsonObject json = new JsonObject();
    json.addProperty("usdPerHour", bill.isKnown() ? bill.usdPerHour() : null);
    json.addProperty("isCeiling", bill.isCeiling());
    json.addProperty("usdPerWorkerHour", bill.isPriced() ? bill.usdPerWorker() : null);
    json.addProperty("usdPerMonth", cost.usdPerMonth());
    json.addProperty("usdPerRun", cost.run() == null ? null : cost.run().usd());
    json.addProperty("usdSavedPerHour", cost.saving() == null ? null : cost.saving().usdPerHour());
    json.add("parts", PlanJson.array(bill.charges(), charge -> part(charge, bill.workers())));
    json.add("reasons", Json.tree(bill.isKnown() ? bill.doubts() : List.of(bill.whyUnknown())));
    json.add(
        "leftOut", PlanJson.array(cost.leftOut(), service -> rate(service.item(), service.rate())));
    return json;
  }

  private static JsonObject part(Charge charge, @Nullable Integer workers) {
    JsonObject json = new JsonObject();
    json.addProperty("part", charge.part().name());
    json.addProperty("perWorker", charge.quantity());
    json.addProperty("usdPerHour", workers == null ? null : charge.usdFor(workers).doubleValue());
    json.add("rate", rate(charge.item(), charge.rate()));
    return json;
  }

  private static JsonObject rate(Item item, Rate rate) {
    JsonObject json = new JsonObject();
    json.addProperty("item", item.id());
    json.addProperty("usd", rate.usd());
    json.addProperty("per", item.unit());
    json.addProperty("region", rate.region());
    json.addProperty("date", rate.date().isEmpty() ? null : rate.date());
    return json;
  }
}
