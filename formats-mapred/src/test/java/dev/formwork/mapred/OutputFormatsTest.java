package dev.formwork.mapred;

import static dev.formwork.mapred.OldApi.read;
import static dev.formwork.mapred.OldApi.reading;
import static dev.formwork.mapred.OldApi.task;
import static dev.formwork.mapred.OldApi.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.formwork.testkit.Jobs;
import dev.formwork.testkit.Row;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFormatsTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void textRollsIntoCompressedFilesThatStockReads() throws IOException {
    JobConf job = task(Jobs.path(folder), "formwork.output.max-file-bytes=1");
    TextOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
    String large = new Random(1).ints(100_000).mapToObj(Integer::toString).collect(joining());

    write(new TextOutputFormat<>(), job, "key", List.of(large, "small"));

    assertThat(folder.resolve("part-00000.gz")).exists();
    assertThat(folder.resolve("part-00000_00001.gz")).exists();
    assertThat(
            read(
                new org.apache.hadoop.mapred.KeyValueTextInputFormat(),
                reading(Jobs.path(folder)),
                1))
        .containsExactlyInAnyOrder(Row.of("key", large), Row.of("key", "small"));
  }

  @Test
  void serialisedRecordsBecomeASequenceFileOfTheNamedClasses() throws IOException {
    JobConf job = task(Jobs.path(folder));
    SequenceFileAsBinaryOutputFormat.setSequenceFileOutputKeyClass(job, IntWritable.class);
    SequenceFileAsBinaryOutputFormat.setSequenceFileOutputValueClass(job, Text.class);
    SequenceFileOutputFormat.setOutputCompressionType(job, CompressionType.BLOCK);

    write(
        new SequenceFileAsBinaryOutputFormat(),
        job,
        new BytesWritable(new byte[] {0, 0, 0, 7}),
        List.of(new BytesWritable(new byte[] {2, 'h', 'i'})));

    SequenceFile.Reader[] readers = SequenceFileOutputFormat.getReaders(job, Jobs.path(folder));
    IOUtils.closeStreams(readers);
    assertThat(readers).singleElement().matches(SequenceFile.Reader::isBlockCompressed);
    assertThat(
            read(
                new org.apache.hadoop.mapred.SequenceFileInputFormat<>(),
                reading(Jobs.path(folder)),
                1))
        .containsExactly(Row.of(7, "hi"));
  }

  @Test
  void submissionRefusesExistingOutputAndKeepsAChosenAlgorithm() throws IOException {
    String algorithm = FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION;
    JobConf chosen = task(Jobs.path(folder.resolve("new")), algorithm + "=2");

    new TextOutputFormat<>().checkOutputSpecs(null, chosen);

    assertThat(chosen.get(algorithm)).isEqualTo("2");
    assertThatThrownBy(
            () -> new TextOutputFormat<>().checkOutputSpecs(null, task(Jobs.path(folder))))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void subclassWritesLinesToItsOwnStream() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    var lines =
        new TextOutputFormat.LineRecordWriter<Object, Object>(new DataOutputStream(bytes), "=");

    lines.write(new Text("a"), 1);
    lines.write(NullWritable.get(), "b");
    lines.close(Reporter.NULL);

    assertThat(bytes.toString(UTF_8)).isEqualTo("a=1\nb\n");
  }

  @Test
  void lineWriterFailsItsCloseAfterAWriteThatTheJobLetPass() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("no space");
          }
        };
    var lines = new TextOutputFormat.LineRecordWriter<Object, Object>(new DataOutputStream(full));

    assertThatThrownBy(() -> lines.write("a", 1)).hasMessage("no space");
    assertThatThrownBy(() -> lines.close(Reporter.NULL)).hasMessageContaining("incomplete");
  }
}
