package io.github.dataflowintent.samples;

import static java.util.Objects.requireNonNullElse;

import io.github.dataflowintent.annotations.Streaming;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.IntentPipeline;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * A stream with state that has to survive each release: the balance of every account.
 *
 * <p>Each deployment passes {@code --saveBaseline=baselines/balances.json}, and the team commits
 * that file. {@code BalancesTest} then holds every change against it, before it is merged.
 */
@Streaming
@Workers(max = 10)
@UsesOptions(Balances.Options.class)
public final class Balances {
  private Balances() {}

  /** The job's own flags. */
  public interface Options extends PipelineOptions {
    @Description("The subscription with payments, each as account,cents.")
    @Validation.Required
    String getPayments();

    void setPayments(String subscription);

    @Description("The topic for new balances.")
    @Validation.Required
    String getBalances();

    void setBalances(String topic);
  }

  /** Adds a payment to its account, and reports the new balance. */
  static final class Book extends DoFn<KV<String, Long>, String> {
    @StateId("balance")
    final StateSpec<ValueState<Long>> balanceSpec = StateSpecs.value();

    @ProcessElement
    public void process(
        @Element KV<String, Long> payment,
        @StateId("balance") ValueState<Long> balance,
        OutputReceiver<String> out) {
      long cents = requireNonNullElse(balance.read(), 0L) + payment.getValue();
      balance.write(cents);
      out.output(payment.getKey() + "," + cents);
    }
  }

  private static KV<String, Long> parse(String payment) {
    int comma = payment.indexOf(',');
    return KV.of(payment.substring(0, comma), Long.parseLong(payment.substring(comma + 1)));
  }

  /** Launches the job, or with {@code --update} replaces the one that is running. */
  public static void main(String[] args) {
    Options options = BalancesOptionsBuilder.fromArgs(args).jobName("balances").build();
    Pipeline pipeline = IntentPipeline.create(options);
    pipeline
        .apply("Payments", PubsubIO.readStrings().fromSubscription(options.getPayments()))
        .apply(
            "Parse",
            MapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.longs()))
                .via(Balances::parse))
        .apply("Book", ParDo.of(new Book()))
        .apply("Publish", PubsubIO.writeStrings().to(options.getBalances()));
    pipeline.run();
  }
}
