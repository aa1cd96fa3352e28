package io.github.dataflowintent.samples;

import static java.util.stream.Collectors.joining;

import io.github.dataflowintent.annotations.Batch;
import io.github.dataflowintent.annotations.CostOptimized;
import io.github.dataflowintent.annotations.FlexTemplate;
import io.github.dataflowintent.annotations.HighFanOut;
import io.github.dataflowintent.annotations.MinResources;
import io.github.dataflowintent.annotations.UsesOptions;
import io.github.dataflowintent.annotations.Workers;
import io.github.dataflowintent.dsl.IntentPipeline;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.Validation;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableComparator;
import org.apache.beam.sdk.transforms.Top;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A batch job: a few files fan out to many words, of which the most frequent are written. */
@Batch
@CostOptimized
@MinResources(cpu = 4, ramGb = 16)
@Workers(max = 10)
@UsesOptions(WordCount.Options.class)
@FlexTemplate(
    name = "Word count",
    description = "Finds the most frequent words in text files.",
    launcherMachineType = "e2-standard-2")
public final class WordCount {
  private WordCount() {}

  /** The job's own flags. */
  public interface Options extends PipelineOptions {
    @Description("The text files to read, as a path or a pattern.")
    @Validation.Required
    String getInput();

    void setInput(String pattern);

    @Description("The file to write.")
    @Validation.Required
    String getOutput();

    void setOutput(String path);

    @Description("How many words to keep.")
    @Default.Integer(20)
    int getTop();

    void setTop(int count);
  }

  /**
   * Without the annotation, the worker that reads a file would also do all the work on its words.
   */
  @HighFanOut
  static final class ReadWords extends DoFn<FileIO.ReadableFile, String> {
    private static final Pattern WORD = Pattern.compile("\\p{L}+(['’]\\p{L}+)?");

    @ProcessElement
    public void process(@Element FileIO.ReadableFile file, OutputReceiver<String> out)
        throws IOException {
      WORD.matcher(file.readFullyAsUTF8String())
          .results()
          .forEach(word -> out.output(word.group()));
    }
  }

  /**
   * Orders by count, and words that tie in reverse, so that the largest comes first in the
   * alphabet.
   */
  private static final class ByCount implements SerializableComparator<KV<String, Long>> {
    @Override
    public int compare(KV<String, Long> a, KV<String, Long> b) {
      int byCount = a.getValue().compareTo(b.getValue());
      return byCount != 0 ? byCount : b.getKey().compareTo(a.getKey());
    }
  }

  /** Prints the job's settings, and runs it. */
  public static void main(String[] args) {
    WordCountOptionsBuilder builder = WordCountOptionsBuilder.fromArgs(args);
    System.out.println(builder.explain());
    Options options = builder.build();

    Pipeline pipeline = IntentPipeline.create(options);
    PCollection<String> table =
        pipeline
            .apply("Find files", FileIO.match().filepattern(options.getInput()))
            .apply("Open", FileIO.readMatches())
            .apply("Read words", ParDo.of(new ReadWords()))
            .apply(
                "Lower case",
                MapElements.into(TypeDescriptors.strings())
                    .via((String word) -> word.toLowerCase(Locale.ROOT)))
            .apply("Count", Count.perElement())
            .apply("Rank", Top.of(options.getTop(), new ByCount()))
            .apply("Format", MapElements.into(TypeDescriptors.strings()).via(WordCount::table));
    table.apply("Write", TextIO.write().to(options.getOutput()).withoutSharding());
    table.apply("Print", ParDo.of(new Print()));
    pipeline.run().waitUntilFinish();
  }

  private static String table(List<KV<String, Long>> counts) {
    return counts.stream()
        .map(count -> count.getValue() + "\t" + count.getKey())
        .collect(joining("\n"));
  }
}
