package io.github.dataflowintent.integration;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dataflowintent.dsl.DryRun;
import io.github.dataflowintent.dsl.IntentPipeline;
import io.github.dataflowintent.dsl.Plan;
import io.github.dataflowintent.dsl.testing.OfflineDataflow;
import io.github.dataflowintent.dsl.testing.Plans;
import io.github.dataflowintent.processor.testing.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Path;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Plans Beam's own examples for Dataflow. Their authors know Beam best, so any finding here has to
 * be one that they would agree with.
 */
class BeamsExamplesTest {
  private static final String EXAMPLES = "org.apache.beam.examples.";

  /**
   * Loads the examples with the one change that a user would make, and without their set-up calls
   * to Google.
   */
  private static final class WithIntentPipeline extends ClassLoader {
    WithIntentPipeline() {
      super(BeamsExamplesTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith(EXAMPLES)) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name);
    }

    private Class<?> define(String name) throws ClassNotFoundException {
      try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
        ClassWriter changed = new ClassWriter(0);
        new ClassReader(original)
            .accept(
                new ClassVisitor(Opcodes.ASM9, changed) {
                  @Override
                  public MethodVisitor visitMethod(
                      int access,
                      String method,
                      String descriptor,
                      String signature,
                      String[] exceptions) {
                    return new Calls(
                        super.visitMethod(access, method, descriptor, signature, exceptions));
                  }
                },
                0);
        byte[] bytes = changed.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private static final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      String intent = Type.getInternalName(IntentPipeline.class);
      if (owner.equals(Type.getInternalName(Pipeline.class)) && name.equals("create")) {
        super.visitMethodInsn(
            opcode, intent, name, descriptor.replace(")L" + owner, ")L" + intent), false);
      } else if (owner.endsWith("/ExampleUtils")
          && name.startsWith("setup")
          && descriptor.equals("()V")) {
        super.visitInsn(Opcodes.POP);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }
  }

  private static final ClassLoader LOADER = new WithIntentPipeline();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          WordCount | --output=gs://my-bucket/out |
          DebuggingWordCount | --output=gs://my-bucket/out |
          WindowedWordCount | --output=gs://my-bucket/out |
          complete.StreamingWordExtract | | streaming-engine-off step-unnamed
          complete.TfIdf | --input=A_FOLDER --output=gs://my-bucket/out |
          complete.TopWikipediaSessions | --output=gs://my-bucket/out |
          complete.TrafficMaxLaneFlow | |
          complete.TrafficRoutes | |
          complete.game.UserScore | --output=gs://my-bucket/out |
          complete.game.HourlyTeamScore | --output=gs://my-bucket/out |
          complete.game.LeaderBoard | --dataset=game --topic=projects/my-project/topics/game | streaming-engine-off bigquery-streaming-inserts bigquery-streaming-inserts pubsub-topic-read step-unnamed
          complete.game.GameStats | --dataset=game --topic=projects/my-project/topics/game | streaming-engine-off bigquery-streaming-inserts bigquery-streaming-inserts pubsub-topic-read update-name-unstable step-unnamed
          complete.game.StatefulTeamScore | --dataset=game --topic=projects/my-project/topics/game | streaming-engine-off bigquery-streaming-inserts pubsub-topic-read step-unnamed
          cookbook.BigQueryTornadoes | --output=my-project:out.rows |
          cookbook.CombinePerKeyExamples | --output=my-project:out.rows |
          cookbook.DistinctExample | --output=gs://my-bucket/out |
          cookbook.FilterExamples | --output=my-project:out.rows |
          cookbook.JoinExamples | --output=gs://my-bucket/out |
          cookbook.MaxPerKeyExamples | --output=my-project:out.rows |
          cookbook.TriggerExample | | streaming-engine-off step-unnamed
          """)
  void exampleDrawsNoErrorAndOnlyTheseFindings(String example, String own, String expected)
      throws Exception {
    String[] args =
        OfflineDataflow.flags(
            ("--maxNumWorkers=10 " + requireNonNullElse(own, ""))
                .replace("A_FOLDER", Path.of("../docs").toRealPath().toUri().toString())
                .split(" ", -1));
    Method main = LOADER.loadClass(EXAMPLES + example).getMethod("main", String[].class);
    Plan plan =
        (Plan) Sources.withContext(LOADER, () -> DryRun.of(() -> main.invoke(null, (Object) args)));

    assertThat(plan.report().errors()).isEmpty();
    assertThat(String.join(" ", Plans.rules(plan)))
        .as("%s", plan.report())
        .isEqualTo(requireNonNullElse(expected, ""));
  }
}
