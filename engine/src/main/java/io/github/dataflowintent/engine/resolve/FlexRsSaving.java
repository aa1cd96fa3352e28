package io.github.dataflowintent.engine.resolve;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.model.Declarations;
import io.github.dataflowintent.engine.model.IntentKind;
import io.github.dataflowintent.engine.price.Bill;
import io.github.dataflowintent.engine.price.Usd;
import java.util.Locale;

/** What FlexRS takes off a job's bill, which is all that {@code @CostOptimized} takes off it. */
public final class FlexRsSaving {
  private FlexRsSaving() {}

  /** Returns the bill of the same job without the intent, whose workers may have another size. */
  public static Bill without(ResolvedJob job) {
    Declarations rest =
        new Declarations(
            job.intent().all().stream()
                .filter(declaration -> declaration.intent() != IntentKind.COST_OPTIMIZED)
                .toList());
    return Billing.of(
        Resolver.resolve(job.inputs().with(rest).with(Graph.UNSEEN), job.given(), job.moment()));
  }

  /** Returns what follows "saves" in a sentence, without the full stop. */
  public static String words(ResolvedJob job) {
    Bill bill = Billing.of(job);
    if (!bill.isPriced()) {
      return "an amount that is not known";
    }
    // A default cap says nothing about the job, and would only make the saving look large.
    int workers = job.hasWorkerCap() ? requireNonNullElse(bill.workers(), 1) : 1;
    double regular = Billing.atRegularRates(job).usdFor(workers);
    double saved = regular - bill.usdFor(workers);
    return saved <= 0
        ? "nothing at these prices"
        : String.format(
            Locale.ROOT,
            "about %s an hour (%.0f%%) on %s of this size",
            Usd.of(saved),
            100 * saved / regular,
            workers == 1 ? "each worker" : workers + " workers");
  }
}
