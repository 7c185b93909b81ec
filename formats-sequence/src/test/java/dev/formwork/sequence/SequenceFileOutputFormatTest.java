package dev.formwork.sequence;

import static dev.formwork.sequence.Fixtures.FRAMINGS;
import static dev.formwork.sequence.Fixtures.bodyOffset;
import static dev.formwork.sequence.Fixtures.bytesOf;
import static dev.formwork.sequence.Fixtures.conf;
import static dev.formwork.sequence.Fixtures.marksOf;
import static dev.formwork.sequence.Fixtures.read;
import static dev.formwork.sequence.Fixtures.rows;
import static dev.formwork.sequence.Fixtures.stockFile;
import static dev.formwork.sequence.Fixtures.stockRead;
import static dev.formwork.sequence.Fixtures.whole;
import static dev.formwork.sequence.Fixtures.write;
import static dev.formwork.sequence.Fixtures.writeAll;
import static dev.formwork.sequence.Fixtures.writing;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.github.luben.zstd.ZstdInputStream;
import dev.formwork.sequence.internal.SeekingReader;
import dev.formwork.spi.FileLayout;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RecordFile;
import dev.formwork.testkit.FaultyFileSystem;
import dev.formwork.testkit.Jobs;
import dev.formwork.testkit.Row;
import dev.formwork.testkit.Task;
import dev.formwork.testkit.TilingContract;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.ZStandardCodec;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SequenceFileOutputFormatTest {
  private static final String SMALL_BLOCKS = "io.seqfile.compress.blocksize=20000";

  @TempDir java.nio.file.Path dir;

  private Job job(String... settings) throws IOException {
    return writing(dir.resolve("out"), settings);
  }

  private Path part() {
    return FaultyFileSystem.path(dir.resolve("out/part-m-00000"));
  }

  @ParameterizedTest
  @EnumSource
  void stockReadsWhatIsWrittenInAnySplits(Storage storage) throws Exception {
    List<Row> rows = rows(1500);
    write(storage.applyTo(job(SMALL_BLOCKS)), new SequenceFileOutputFormat<>(), rows);

    var stock = new org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat<>();
    long length = whole(part()).getLength();
    assertThat(
            new TilingContract(stock, job(), part())
                .read(new Task(job()), List.of(length / 3, length / 2)))
        .isEqualTo(rows);
    try (var in = new SequenceFile.Reader(conf(), SequenceFile.Reader.file(part()))) {
      assertThat(in.getCompressionType()).isEqualTo(storage.type);
    }
  }

  @Test
  void anUncompressedFileIsStocksButForItsRandomMark() throws Exception {
    write(job(), new SequenceFileOutputFormat<>(), rows(2000));
    Path stock = stockFile(dir.resolve("stock"), Storage.PLAIN, rows(2000), Integer.MAX_VALUE);

    assertThat(marksOf(part())).hasSize(3).isEqualTo(marksOf(stock));
    assertThat(withoutMarks(part()).equals(withoutMarks(stock))).isTrue();
  }

  private static String withoutMarks(Path file) throws IOException {
    String text = new String(bytesOf(file), ISO_8859_1);
    return text.replace(text.substring(bodyOffset(file) - 16, bodyOffset(file)), "");
  }

  @ParameterizedTest
  @EnumSource
  void valuesOfNoBytesPassBothWays(Storage storage) throws Exception {
    Job job = storage.applyTo(job());
    job.setOutputValueClass(NullWritable.class);
    Task.Records<Text, NullWritable> records =
        out -> {
          out.write(new Text("a"), NullWritable.get());
          out.write(new Text("b"), NullWritable.get());
        };
    new Task(job).write(new SequenceFileOutputFormat<>(), records);
    FileOutputFormat.setOutputPath(job, FaultyFileSystem.path(dir.resolve("stock")));
    new Task(job)
        .write(new org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat<>(), records);

    assertThat(read(part()))
        .containsExactly(new Row("a", "(null)"), new Row("b", "(null)"))
        .isEqualTo(stockRead(part()))
        .isEqualTo(read(FileOutputFormat.getOutputPath(job)));
  }

  @ParameterizedTest
  @MethodSource(FRAMINGS)
  void aRegisteredSerializationPassesBothWays(Storage storage) throws Exception {
    String java = "io.serializations=" + JavaSerialization.class.getName();
    Job job = storage.applyTo(job(java));
    job.setOutputKeyClass(Long.class);
    job.setOutputValueClass(String.class);
    Task.Records<Long, String> records =
        out -> {
          out.write(1L, "same");
          out.write(2L, "same");
        };
    new Task(job).write(new SequenceFileOutputFormat<>(), records);
    FileOutputFormat.setOutputPath(job, FaultyFileSystem.path(dir.resolve("stock")));
    new Task(job)
        .write(new org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat<>(), records);

    assertThat(stockRead(part(), java))
        .containsExactly(new Row("1", "same"), new Row("2", "same"))
        .isEqualTo(read(FileOutputFormat.getOutputPath(job), java));
  }

  /** Hadoop 3.3's writer refuses gzip without libhadoop, so this goes one way only. */
  @ParameterizedTest
  @EnumSource(names = {"RECORD_DEFLATE", "BLOCK_DEFLATE"})
  void stockReadsGzip(Storage framing) throws Exception {
    Job job = framing.applyTo(job(SMALL_BLOCKS));
    FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
    write(job, new SequenceFileOutputFormat<>(), rows(300));

    assertThat(stockRead(part())).isEqualTo(rows(300)).isEqualTo(read(part()));
  }

  @Test
  void zstdIsWrittenAsPlainFramesUnderHadoopsCodecName() throws Exception {
    Job job = Storage.RECORD_DEFLATE.applyTo(job());
    FileOutputFormat.setOutputCompressorClass(job, ZStandardCodec.class);
    write(job, new SequenceFileOutputFormat<>(), List.of(new Row("k", "value")));

    try (SeekingReader in = SeekingReader.open(conf(), part())) {
      assertThat(in.requireHeader().codecClassName).hasValue(ZStandardCodec.class.getName());
      InputStream value = new ByteArrayInputStream(bytesOf(part()));
      value.skipNBytes(in.bodyOffset() + 8 + 2);
      assertThat(new ZstdInputStream(value)).hasBinaryContent("\5value".getBytes(UTF_8));
    }
    assertThat(read(part())).containsExactly(new Row("k", "value"));
  }

  @Test
  void metadataReachesTheHeaderAsItWasGiven() throws Exception {
    Job job = job();
    Map<String, String> metadata = Map.of("a&b=c", " ${user.name} 100% é\n", "empty", "");
    metadata.forEach((name, value) -> SequenceFileOutputFormat.setMetadata(job, name, value));
    write(job, new SequenceFileOutputFormat<>(), rows(1));

    try (var stock = new SequenceFile.Reader(conf(), SequenceFile.Reader.file(part()));
        SeekingReader ours = SeekingReader.open(conf(), part())) {
      assertThat(stock.getMetadata().get(new Text("a&b=c"))).hasToString(metadata.get("a&b=c"));
      assertThat(ours.requireHeader().metadata).isEqualTo(metadata);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "formwork.sequence.metadata=no-equals-sign",
        "mapreduce.output.fileoutputformat.compress.type=blocks"
      })
  void aBadSettingIsRefusedAtSubmission(String setting) throws Exception {
    Job job = job(setting, FileOutputFormat.COMPRESS + "=true");

    assertThatThrownBy(() -> new SequenceFileOutputFormat<>().checkOutputSpecs(job))
        .isInstanceOf(InvalidJobConfException.class)
        .hasMessageContaining(setting.substring(0, setting.indexOf('=')));
  }

  @ParameterizedTest
  @MethodSource(FRAMINGS)
  void aRecordOfTheWrongClassIsRefusedAndLeavesNoTrace(Storage storage) throws Exception {
    new Task(storage.applyTo(job()))
        .write(
            new SequenceFileOutputFormat<Object, Object>(),
            out -> {
              assertThatThrownBy(() -> out.write(new Text("k"), new IntWritable()))
                  .hasMessageContainingAll("value", "io.IntWritable", "io.Text");
              assertThatThrownBy(() -> out.write(null, new Text()))
                  .hasMessageContaining("key is null");
              writeAll(out, rows(2));
            });

    assertThat(stockRead(part())).isEqualTo(rows(2));
  }

  @ParameterizedTest
  @MethodSource(FRAMINGS)
  void rolledFilesAreEachWhole(Storage storage) throws Exception {
    Job job = job("formwork.output.max-file-bytes=2k", "io.seqfile.compress.blocksize=3000");
    Path output = write(storage.applyTo(job), new SequenceFileOutputFormat<>(), rows(600));

    assertThat(new SequenceFileInputFormat<>().getSplits(Jobs.reading(output)))
        .hasSizeGreaterThan(2);
    assertThat(read(output)).isEqualTo(rows(600));
  }

  @ParameterizedTest
  @MethodSource(FRAMINGS)
  void recordsEncodedEarlierCanBeWrittenToAnyFile(Storage storage) throws Exception {
    FileLayout<Text, Text> layout =
        new SequenceFileOutputFormat<Text, Text>()
            .fileLayout(new Task(storage.applyTo(job())).context());
    RecordBuffer spool = new RecordBuffer(0);
    try (RecordFile<Text, Text> out = layout.create(part())) {
      for (Row row : rows(20)) {
        int start = spool.size();
        layout.encode(new Text(row.key()), new Text(row.value()), spool);
        out.writeEncoded(spool.bytes(), start, spool.size() - start);
      }
    }

    assertThat(stockRead(part())).isEqualTo(rows(20));
  }

  @Test
  void binaryOutputNamesTheClassesThatItsBytesAre() throws Exception {
    Job job = Storage.BLOCK_SNAPPY.applyTo(job());
    SequenceFileAsBinaryOutputFormat.setSequenceFileOutputKeyClass(job, IntWritable.class);
    new Task(job)
        .write(
            new SequenceFileAsBinaryOutputFormat(),
            out ->
                out.write(
                    new BytesWritable(new byte[] {0, 0, 0, 7}),
                    new BytesWritable(new byte[] {1, 'v'})));

    assertThat(stockRead(part())).containsExactly(new Row("7", "v"));
    assertThat(SequenceFileAsBinaryOutputFormat.getSequenceFileOutputKeyClass(job))
        .isEqualTo(IntWritable.class);
    assertThat(SequenceFileAsBinaryOutputFormat.getSequenceFileOutputValueClass(job))
        .isEqualTo(Text.class);
  }

  @Test
  void binaryOutputRefusesRecordCompressionAsStockDoes() throws Exception {
    Job job = Storage.RECORD_DEFLATE.applyTo(job());

    assertThatThrownBy(() -> new SequenceFileAsBinaryOutputFormat().checkOutputSpecs(job))
        .isInstanceOf(InvalidJobConfException.class)
        .hasMessageContaining(CompressionType.BLOCK.name());
  }

  @Test
  void aSubclassesSequenceWriterIsUsed() throws Exception {
    var format =
        new SequenceFileAsBinaryOutputFormat() {
          @Override
          protected SequenceFile.Writer getSequenceWriter(
              TaskAttemptContext context, Class<?> keyClass, Class<?> valueClass)
              throws IOException {
            SequenceFile.Writer out = super.getSequenceWriter(context, keyClass, valueClass);
            out.append(new Text("from"), new Text("hook"));
            return out;
          }
        };
    BytesWritable x = new BytesWritable(new byte[] {1, 'x'});
    new Task(Storage.BLOCK_DEFLATE.applyTo(job())).write(format, out -> out.write(x, x));

    assertThat(read(part())).containsExactly(new Row("from", "hook"), new Row("x", "x"));
    assertThat(format.directLayout(new Task(job()).context())).isEmpty();
    assertThat(new SequenceFileAsBinaryOutputFormat().directLayout(new Task(job()).context()))
        .isPresent();
  }

  @Test
  void snappyBlocksThatAreCompressedInPiecesAreReadByStockAndAsSmallAsItsOwn() throws Exception {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 12_000; i++) {
      Stream<String> words = random.ints(20, 0, 2000).mapToObj(word -> "word" + word);
      rows.add(new Row("k" + i, words.collect(joining(" "))));
    }
    // The file ends with a piece.
    rows.add(new Row("last", "x".repeat(70_000)));

    write(Storage.BLOCK_SNAPPY.applyTo(job()), new SequenceFileOutputFormat<>(), rows);

    assertThat(stockRead(part()).equals(rows)).isTrue();
    assertThat(read(part()).equals(rows)).isTrue();
    Path stock = stockFile(dir.resolve("stock"), Storage.BLOCK_SNAPPY, rows, Integer.MAX_VALUE);
    assertThat(bytesOf(part()).length).isCloseTo(bytesOf(stock).length, withinPercentage(1));
  }
}
