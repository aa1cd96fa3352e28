package io.github.dataflowintent.dsl.internal.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.dataflowintent.engine.baseline.Baseline;
import io.github.dataflowintent.engine.baseline.StoredBaseline;
import io.github.dataflowintent.engine.graph.StepNames;
import java.io.IOException;
import java.util.Objects;

/** A baseline as the bytes of its file, which are the same on every platform. */
final class BaselineJson {
  private static final String VERSION = "baselineVersion";

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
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
    return (MAPPER.writeValueAsString(baseline) + "\n").getBytes(UTF_8);
  }

  /**
   * Reads a file of any format so far. Jackson's messages quote the text, which may be some other
   * file's.
   */
  static StoredBaseline read(byte[] file) {
    try {
      JsonNode root = MAPPER.readTree(file);
      JsonNode version = root.path(VERSION);
      if (!version.isInt() || version.intValue() < 1) {
        return new StoredBaseline.Unreadable(
            root.isMissingNode()
                ? "the file is empty"
                : "the file is not a baseline: it has no " + VERSION);
      }
      return version.intValue() > Baseline.VERSION
          ? new StoredBaseline.Newer(version.intValue())
          : whole(MAPPER.treeToValue(root, Baseline.class));
    } catch (JsonEOFException e) {
      return new StoredBaseline.Unreadable("the file is cut short");
    } catch (IOException e) {
      return new StoredBaseline.Unreadable("the file is damaged" + where(e));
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
    if (failure instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
      return " at "
          + StepNames.quoted(
              mapping.getPath().stream()
                  .map(JsonMappingException.Reference::getFieldName)
                  .filter(Objects::nonNull)
                  .collect(joining(" > ")));
    }
    return failure instanceof JsonProcessingException json
            && json.getLocation() != null
            && json.getLocation().getLineNr() > 0
        ? " in line " + json.getLocation().getLineNr()
        : "";
  }
}
