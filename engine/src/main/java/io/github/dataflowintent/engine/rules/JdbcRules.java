package io.github.dataflowintent.engine.rules;

import io.github.dataflowintent.engine.finding.Docs;
import io.github.dataflowintent.engine.finding.Reporter;
import io.github.dataflowintent.engine.finding.Rule;
import io.github.dataflowintent.engine.finding.RuleSet;
import io.github.dataflowintent.engine.graph.Connector;
import io.github.dataflowintent.engine.graph.Connector.JdbcCalls;
import io.github.dataflowintent.engine.graph.Graph;
import io.github.dataflowintent.engine.graph.Step;
import io.github.dataflowintent.engine.resolve.Capacity;
import io.github.dataflowintent.engine.resolve.ResolvedJob;

/** {@code JdbcIO} on one thread, or on more than a database may take. */
final class JdbcRules {
  static final RuleSet RULES = new RuleSet("JDBC");

  private static final Rule ONE_QUERY = RULES.note("jdbc-one-query", Docs.BEAM_JDBC);
  private static final Rule ONE_WRITER = RULES.note("jdbc-one-writer", Docs.BEAM_JDBC);
  private static final Rule CONNECTIONS = RULES.note("jdbc-connections", Docs.BEAM_JDBC);

  /** The default pool of one worker, which any database takes. */
  private static final int FEW_CONNECTIONS = 8;

  private JdbcRules() {}

  static void check(ResolvedJob job, Reporter out) {
    Graph graph = job.graph();
    for (Step query : graph.having(Connector.JdbcQuery.class).keySet()) {
      // A read in ranges asks for their bounds with one query.
      if (!query.isInside(JdbcRules::isRead)) {
        out.report(ONE_QUERY, query.visible())
            .problem("%s runs one query, so one thread reads all of its rows.", query.visible())
            .fix(
                "Nothing, if they are few. Otherwise use JdbcIO.readWithPartitions(), with several"
                    + " partitions.");
      }
    }
    graph
        .having(JdbcCalls.class)
        .forEach(
            (leaf, calls) -> {
              if (leaf.isWithin(JdbcRules::isRead)
                  || leaf.isWithin(job.wiring().capped()::contains)) {
                return;
              }
              if (JdbcCalls.batchesUnderOneKey(leaf, graph)) {
                out.report(ONE_WRITER, leaf.visible())
                    .problem(
                        "%s batches a stream under one key, so one thread writes all of it.",
                        leaf.visible())
                    .fix(
                        "Nothing, if that keeps up. Otherwise call withAutoSharding(), which does"
                            + " not keep the order, and %s.",
                        declareACap(leaf.visible()));
              } else {
                checkConnections(job, leaf, calls, out);
              }
            });
  }

  private static boolean isRead(Step step) {
    return step.detail() instanceof Connector.JdbcQuery
        || step.detail() instanceof Connector.JdbcPartitions;
  }

  private static void checkConnections(ResolvedJob job, Step leaf, JdbcCalls calls, Reporter out) {
    Capacity capacity = Capacity.of(job, job.wiring().stages().hintsBeside(leaf));
    Integer threads = capacity.threads();
    Integer pool = calls.pool();
    boolean waits = threads != null && pool != null && threads > pool;
    if (capacity.isWithin(FEW_CONNECTIONS) && !waits) {
      return;
    }
    Integer each = threads == null || waits ? pool : threads;
    Integer workers = capacity.workers();
    out.report(CONNECTIONS, leaf.visible())
        .problem(
            "%s can open %s.%s",
            leaf.visible(),
            each == null || workers == null
                ? "a connection from each thread of each worker"
                : "up to "
                    + (long) workers * each
                    + " connections, "
                    + each
                    + " from each of "
                    + workers
                    + " workers",
            waits
                ? " A worker's "
                    + threads
                    + " threads share that pool, and wait for it without a time limit."
                : "")
        .fix(
            "Nothing, if the database takes that many. Otherwise %s.", declareACap(leaf.visible()));
  }

  private static String declareACap(Step step) {
    return "declare @MaxConcurrency(value = n, steps = " + step + ")";
  }
}
