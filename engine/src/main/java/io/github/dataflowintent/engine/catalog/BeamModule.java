package io.github.dataflowintent.engine.catalog;

import org.jspecify.annotations.Nullable;

/** The jars of Beam's, beside its core, whose versions are compared. */
public enum BeamModule {
  DATAFLOW_RUNNER("beam-runners-google-cloud-dataflow-java", null),
  GOOGLE_CORE("beam-sdks-java-extensions-google-cloud-platform-core", null),
  GOOGLE_CONNECTORS("beam-sdks-java-io-google-cloud-platform", null),
  DIRECT_RUNNER("beam-runners-direct-java", null),
  AVRO("beam-sdks-java-extensions-avro", null),
  PROTOBUF("beam-sdks-java-extensions-protobuf", null),
  CSV("beam-sdks-java-io-csv", "CsvIO"),
  ELASTICSEARCH("beam-sdks-java-io-elasticsearch", "ElasticsearchIO"),
  ICEBERG("beam-sdks-java-io-iceberg", "IcebergIO"),
  JDBC("beam-sdks-java-io-jdbc", "JdbcIO"),
  JMS("beam-sdks-java-io-jms", "JmsIO"),
  JSON("beam-sdks-java-io-json", "JsonIO"),
  KAFKA("beam-sdks-java-io-kafka", "KafkaIO"),
  MONGODB("beam-sdks-java-io-mongodb", "MongoDb"),
  PARQUET("beam-sdks-java-io-parquet", "ParquetIO");

  private final String artifact;
  private final @Nullable String transforms;

  BeamModule(String artifact, @Nullable String transforms) {
    this.artifact = artifact;
    this.transforms = transforms;
  }

  public String artifact() {
    return artifact;
  }

  /** Returns how the names of its transforms start; null if a runner loads it for any job. */
  public @Nullable String transforms() {
    return transforms;
  }
}
