package io.github.dataflowintent.dsl.internal.connector;

import io.github.dataflowintent.engine.graph.Connector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code JdbcIO}. Its display data and its fields hold the password, so only counts leave
 * this file.
 */
final class Jdbc {
  private static final String IO = "org.apache.beam.sdk.io.jdbc.JdbcIO$";

  /** What Commons DBCP and Commons Pool allow unless told otherwise. */
  private static final int DEFAULT_POOL = 8;

  private Jdbc() {}

  static @Nullable Connector read(Peek transform) {
    if (transform.is(IO + "Read")) {
      return new Connector.JdbcQuery();
    }
    if (transform.is(IO + "ReadWithPartitions")) {
      return Objects.equals(transform.call("getNumPartitions").value(), 1)
          ? new Connector.JdbcQuery()
          : new Connector.JdbcPartitions();
    }
    if (transform.is(IO + "ReadFn")) {
      return new Connector.JdbcCalls(
          Peek.attempt(() -> pool(transform.field("dataSourceProviderFn"))));
    }
    return transform.is(IO + "WriteFn")
        ? new Connector.JdbcCalls(
            Peek.attempt(() -> pool(transform.field("spec").call("getDataSourceProviderFn"))))
        : null;
  }

  private static @Nullable Integer pool(Peek provider) {
    if (provider.is(IO + "PoolableDataSourceProvider")) {
      // It puts a pool of the default size in front of the configured one.
      Integer inner = pool(provider.field("config"));
      return inner == null ? DEFAULT_POOL : Math.min(inner, DEFAULT_POOL);
    }
    if (!provider.is(IO + "DataSourceProviderFromDataSourceConfiguration")) {
      return null;
    }
    Peek config = provider.field("config");
    Peek size = config.call("getMaxConnections");
    if (!config.call("getDataSource").isNull() || size.comesLater()) {
      return null;
    }
    int most = size.provided().isNull() ? DEFAULT_POOL : size.provided().as(Integer.class);
    return most > 0 ? most : null;
  }
}
