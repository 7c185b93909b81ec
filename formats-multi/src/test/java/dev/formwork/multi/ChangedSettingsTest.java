package dev.formwork.multi;

import static dev.formwork.multi.Attempt.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.formwork.testkit.Jobs;
import dev.formwork.text.TextOutputFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file takes the settings that are in force when it is first written. */
class ChangedSettingsTest {
  @TempDir java.nio.file.Path dir;

  /** Writes each line to the base path that its own settings name, and passes it on. */
  static class Link extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String path = context.getConfiguration().get("path");
      var outputs = new MultipleOutputs<>(context);
      outputs.write(offset, line, path);
      outputs.write("named", offset, line, path + "named");
      context.write(offset, line);
    }
  }

  @Test
  void chainedMappersEachHaveTheirOwn() throws Exception {
    Job job = Attempt.job(dir.resolve("out"));
    FileInputFormat.addInputPath(job, Jobs.path(Files.writeString(dir.resolve("in"), "a\nb\n")));
    job.setNumReduceTasks(0);
    MultipleOutputs.addNamedOutput(job, "named", TextOutputFormat.class, Text.class, Text.class);
    for (var link : Map.of("comma", ",", "bar", "|").entrySet()) {
      Configuration own = new Configuration(false);
      own.set("path", link.getKey());
      own.set(TextOutputFormat.SEPARATOR, link.getValue());
      ChainMapper.addMapper(
          job, Link.class, LongWritable.class, Text.class, LongWritable.class, Text.class, own);
    }

    assertThat(job.waitForCompletion(false)).isTrue();

    assertThat(Folder.contents(dir.resolve("out")))
        .contains(
            entry("comma-m-00000", "0,a\n2,b\n"),
            entry("commanamed-m-00000", "0,a\n2,b\n"),
            entry("bar-m-00000", "0|a\n2|b\n"),
            entry("barnamed-m-00000", "0|a\n2|b\n"));
  }

  /** Takes the end of a file's name from a setting, when the file is created. */
  static class Suffixed extends TextOutputFormat<Object, Object> {
    @Override
    public Path getDefaultWorkFile(TaskAttemptContext context, String extension)
        throws IOException {
      return super.getDefaultWorkFile(
          context, context.getConfiguration().get("suffix", "") + extension);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64})
  void settingThatChangesBetweenBasePathsHoldsForTheLaterOnesAsInStock(int maxOpen)
      throws Exception {
    Job job = Attempt.job(dir.resolve("ours"), "formwork.output.max-open-files=" + maxOpen);
    job.setOutputFormatClass(Suffixed.class);
    Attempt ours = new Attempt(job);
    var outputs = ours.outputs();
    writeWhileChanging(ours, path -> outputs.write(KEY, 1, path));
    ours.commit();

    Job stockJob = Attempt.job(dir.resolve("stock"));
    stockJob.setOutputFormatClass(Suffixed.class);
    Attempt stock = new Attempt(stockJob);
    var stockOutputs = stock.stockOutputs();
    writeWhileChanging(stock, path -> stockOutputs.write(KEY, 1, path));
    stockOutputs.close();
    stock.commit();

    assertThat(Folder.contents(dir.resolve("ours")))
        .isEqualTo(Folder.contents(dir.resolve("stock")))
        .contains(
            entry("a-m-00000", "k\t1\nk\t1\n"),
            entry("b-m-00000.csv.gz", "k,1\nk,1\n"),
            entry("c-m-00000", "k\t1\n"));
  }

  @Test
  void addedFileAndUnsetKeyOfAFileAreChangesToo() throws Exception {
    Job job = Attempt.job(dir.resolve("out"));
    Attempt attempt = new Attempt(job);
    Configuration conf = attempt.context.getConfiguration();
    var outputs = attempt.outputs();

    conf.addResource(fileWithSeparator(","));
    outputs.write(KEY, 1, "a");
    conf.addResource(fileWithSeparator(";"));
    outputs.write(KEY, 1, "b");
    conf.unset(TextOutputFormat.SEPARATOR);
    outputs.write(KEY, 1, "c");
    attempt.commit();

    assertThat(Folder.contents(dir.resolve("out")))
        .contains(
            entry("a-m-00000", "k,1\n"), entry("b-m-00000", "k;1\n"), entry("c-m-00000", "k\t1\n"));
  }

  @Test
  void reloadedFileCountsThoughOnlyAValueInItChanged() throws Exception {
    Attempt attempt = new Attempt(Attempt.job(dir.resolve("out")));
    Configuration conf = attempt.context.getConfiguration();
    var outputs = attempt.outputs();
    Path site = fileWithSeparator(",");

    conf.addResource(site);
    outputs.write(KEY, 1, "a");
    outputs.write(KEY, 1, "b");
    File local = new File(site.toUri());
    Files.writeString(local.toPath(), Files.readString(local.toPath()).replace(",", ";"));
    conf.reloadConfiguration();
    outputs.write(KEY, 1, "c");
    attempt.commit();

    assertThat(Folder.contents(dir.resolve("out")))
        .contains(entry("b-m-00000", "k,1\n"), entry("c-m-00000", "k;1\n"));
  }

  private Path fileWithSeparator(String separator) throws IOException {
    String xml =
        "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
            .formatted(TextOutputFormat.SEPARATOR, separator);
    return Jobs.path(Files.writeString(Files.createTempFile(dir, "site", ".xml"), xml));
  }

  private interface Write {
    void to(String basePath) throws IOException, InterruptedException;
  }

  private static void writeWhileChanging(Attempt attempt, Write write) throws Exception {
    Configuration conf = attempt.context.getConfiguration();
    Map<String, String> csv =
        Map.of(
            TextOutputFormat.SEPARATOR,
            ",",
            "suffix",
            ".csv",
            FileOutputFormat.COMPRESS,
            "true",
            FileOutputFormat.COMPRESS_CODEC,
            GzipCodec.class.getName());
    write.to("a");
    csv.forEach(conf::set);
    write.to("b");
    write.to("a");
    csv.keySet().forEach(conf::unset);
    write.to("c");
    write.to("b");
  }
}
