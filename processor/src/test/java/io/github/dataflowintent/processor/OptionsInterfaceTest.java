package io.github.dataflowintent.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.dataflowintent.processor.testing.Sources;
import java.util.List;
import javax.tools.JavaFileObject;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The processor refuses exactly the interfaces that Beam refuses. */
class OptionsInterfaceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "-",
      textBlock =
          """
          String getA();                                                     | Options.getA has no setter
          void setA(String a);                                               | Options.setA has no getter
          String getA(); void setA(int a);                                   | but Options.setA has int
          List<String> getA(); void setA(List<Long> a);                      | Give both the same type
          int getA(); void setA(Integer a);                                  | Give both the same type
          String getA(); Options setA(String a);                             | Options.setA is neither
          void start();                                                      | Options.start is neither
          default String describe() { return ""; }                           | Options.describe is neither
          int getNetwork(); void setNetwork(int a);                          | getNetwork has java.lang.String
          Boolean isA(); void setA(Boolean a);                               | -
          Class<? extends Number> getA(); void setA(Class<? extends Number> a); | -
          default String getA() { return ""; } void setA(String a);          | -
          static String describe() { return ""; }                            | -
          String getRegion(); void setRegion(String a);                      | differ in @Default
          @Override String getTempLocation();                                | -
          String getSubnetwork(); void setSubnetwork(String a);              | -
          """)
  void agreesWithBeam(String members, String fault) {
    JavaFileObject source =
        Sources.file(
            "test.Job",
            "@UsesOptions(Job.Options.class) public class Job { public interface Options extends"
                + " PipelineOptions { "
                + members
                + " } }");
    List<String> errors = Sources.messages(Sources.javac().compile(source).errors());
    ClassLoader loader = Sources.load(Sources.javac("-proc:none").compile(source));
    Throwable beams =
        catchThrowable(
            () ->
                Sources.withContext(
                    loader,
                    () ->
                        PipelineOptionsFactory.as(
                            Sources.classIn(loader, "test.Job$Options")
                                .asSubclass(PipelineOptions.class))));
    if (fault == null) {
      assertThat(errors).isEmpty();
      assertThat(beams).isNull();
    } else {
      assertThat(errors)
          .allMatch(error -> error.contains("[dataflow:options-interface]"))
          .anyMatch(error -> error.contains(fault));
      assertThat(beams).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "List<Hidden> getA(); void setA(List<Hidden> a); | private type",
        "boolean getExplain(); void setExplain(boolean a); | a flag that dataflow-intent reads",
        "@Default.Integer(1) long getA(); void setA(long a); | Write @Default.Long",
        "@Default.String(\"A\") Open getA(); void setA(Open a); | Write @Default.Enum",
        "@Default.Enum(\"B\") Open getA(); void setA(Open a); | Use one of A"
      })
  void propertyThatWouldFailLaterIsRefused(String members, String fault) {
    String source =
        "@UsesOptions(Job.Options.class) public class Job { private enum Hidden {} public enum Open"
            + " { A } public interface Options extends PipelineOptions { "
            + members
            + " } }";
    assertThat(Sources.messages(Sources.compile(source).errors()))
        .singleElement()
        .asString()
        .contains("options-interface", fault);
  }

  @Test
  void interfaceMustBePublic() {
    assertThat(
            Sources.messages(
                Sources.compile(
                        "@UsesOptions(Job.Options.class) class Job { interface Options extends"
                            + " PipelineOptions {} }")
                    .errors()))
        .singleElement()
        .asString()
        .contains("Options is not public");
  }
}
