package io.github.dataflowintent.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.dataflow.model.ParameterMetadata;
import com.google.api.services.dataflow.model.TemplateMetadata;
import com.google.testing.compile.Compilation;
import io.github.dataflowintent.dsl.testing.Command;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlexMetadataTest {
  private static TemplateMetadata metadata;

  @BeforeAll
  static void compile() throws IOException {
    Compilation compilation =
        Sources.compile(
            """
            @Streaming(mode = StreamingMode.AT_LEAST_ONCE) @UsesOptions(Job.Options.class)
            @FlexTemplate(description = "Says \\"hi\\" <b> $L \\\\ \\u00e9")
            public class Job {
              public enum Format { CSV, A$B }
              public interface Options extends PipelineOptions {
                @Description("Where to read.") @Validation.Required String getInputURL(); void setInputURL(String v);
                @Validation.Required @Default.Enum("CSV") Format getFormat(); void setFormat(Format v);
                @Default.Double(0.5) double getSampleRate(); void setSampleRate(double v);
                List<Long> getIds(); void setIds(List<Long> v);
                String getNetwork(); void setNetwork(String v);
              }
            }
            """);
    JavaFileObject file =
        compilation
            .generatedFile(
                StandardLocation.CLASS_OUTPUT, "META-INF/dataflow/test.Job/metadata.json")
            .orElseThrow();
    metadata =
        GsonFactory.getDefaultInstance()
            .fromString(new String(Sources.bytes(file), UTF_8), TemplateMetadata.class);
  }

  @Test
  void googlesClassKnowsEveryField() {
    assertThat(metadata.getUnknownKeys()).isEmpty();
    assertThat(metadata.getParameters())
        .allMatch(parameter -> parameter.getUnknownKeys().isEmpty());
  }

  @Test
  void describesTheTemplate() {
    assertThat(metadata.getName()).isEqualTo("Job");
    assertThat(metadata.getDescription()).isEqualTo("Says \"hi\" <b> $L \\ é");
    assertThat(metadata.getStreaming()).isTrue();
    assertThat(metadata.getDefaultStreamingMode()).isEqualTo("AT_LEAST_ONCE");
    assertThat(metadata.getSupportsExactlyOnce()).isFalse();
  }

  @Test
  void hasAParameterForEachPropertyThatIsNotTheLaunchers() {
    assertThat(metadata.getParameters())
        .extracting(
            ParameterMetadata::getName,
            ParameterMetadata::getLabel,
            ParameterMetadata::getHelpText,
            ParameterMetadata::getIsOptional,
            ParameterMetadata::getDefaultValue)
        .containsExactly(
            tuple("format", "Format", "Format", true, "CSV"),
            tuple("ids", "Ids", "Ids", true, null),
            tuple("inputURL", "Input URL", "Where to read.", false, null),
            tuple("sampleRate", "Sample rate", "Sample rate", true, "0.5"));
  }

  /** Google reads the patterns as POSIX extended ones, which is what grep -E does. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0 | A$B | CSVX", "1 | 1,-2 | 1,", "3 | 1e-3 | half"})
  void patternsAcceptOnlyTheType(int parameter, String good, String bad, @TempDir Path folder)
      throws IOException {
    Path lines = Files.write(folder.resolve("values"), List.of(good, bad));
    String pattern = metadata.getParameters().get(parameter).getRegexes().get(0);
    assertThat(Command.run(new ProcessBuilder("grep", "-E", pattern, lines.toString())).output())
        .isEqualTo(good + "\n");
  }
}
