package io.github.dataflowintent.dsl.internal.baseline;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.StoredBaseline;
import io.github.dataflowintent.engine.graph.StepNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** A baseline as the bytes of its file, which are the same on every platform. */
final class BaselineJson {
  private static final String VERSION = "baselineVersion";

  private static final ObjectMapper MAPPER =
      // Step names are member names, and interning each would take longer than reading it.
      JsonMapper.builder(
              JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build())
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS))
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private BaselineJson() {}

  static byte[] write(Baseline baseline) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    MAPPER.writeValue(file, baseline);
    file.write('\n');
    return file.toByteArray();
  }

  /**
   * Reads a file of any format so far. Jackson's messages quote the text, which may be some other
   * file's.
   */
  static StoredBaseline read(byte[] file) {
    try {
      int version = versionOf(file);
      if (version < 1) {
        return new StoredBaseline.Unreadable(
            file.length == 0
                ? "the file is empty"
                : "the file is not a baseline: it has no " + VERSION);
      }
      return version > Baseline.VERSION
          ? new StoredBaseline.Newer(version)
          : whole(MAPPER.readValue(file, Baseline.class));
    } catch (IOException e) {
      boolean cut = e instanceof JsonEOFException || e.getCause() instanceof JsonEOFException;
      return new StoredBaseline.Unreadable(
          cut ? "the file is cut short" : "the file is damaged" + where(e));
    }
  }

  /** Reads no further than the version, which is zero for JSON without one. */
  private static int versionOf(byte[] file) throws IOException {
    try (JsonParser json = MAPPER.createParser(file)) {
      boolean object = json.nextToken() == JsonToken.START_OBJECT;
      while (object && json.nextFieldName() != null) {
        if (json.currentName().equals(VERSION)) {
          return json.nextIntValue(0);
        }
        json.nextToken();
        json.skipChildren();
      }
      return 0;
    }
  }

  private static StoredBaseline whole(Baseline baseline) {
    String dangling = baseline.danglingName();
    if (dangling != null || baseline.steps().isEmpty()) {
      return new StoredBaseline.Unreadable(
          "the file is damaged: it lacks "
              + (dangling == null ? "its steps" : StepNames.quoted(dangling)));
    }
    return new StoredBaseline.Found(baseline);
  }

  private static String where(IOException failure) {
    JsonLocation at = failure instanceof JsonProcessingException json ? json.getLocation() : null;
    return at != null && at.getLineNr() > 0 ? " near line " + at.getLineNr() : "";
  }
}
