package dev.formwork.cli;

import static dev.formwork.cli.Outcome.output;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.formwork.core.internal.codec.BuiltInCodec;
import dev.formwork.testkit.Jobs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertCommandTest {
  private static final String OUTPUT_SEPARATOR = "-Dmapreduce.output.textoutputformat.separator=";

  @TempDir Path folder;
  private Path in;
  private Path out;
  private Path back;

  @BeforeEach
  void nameFiles() {
    in = folder.resolve("in");
    out = folder.resolve("out");
    back = folder.resolve("back");
  }

  @Test
  void gzipBecomesSplittableGzipOfTheSameBytes() throws IOException {
    String lines = Samples.lines(10_000);
    Samples.gzip(in.resolve("a.gz"), lines);

    Outcome convert = Outcome.of("convert", "--codec=gzip", "--splittable", in, out);

    assertThat(convert).isEqualTo(new Outcome(0, "", "formwork: Converted 10,000 records.\n"));
    try (InputStream gzip =
        new GZIPInputStream(Files.newInputStream(out.resolve("part-m-00000.gz")))) {
      assertThat(gzip).hasBinaryContent(lines.getBytes(UTF_8));
    }
    assertThat(Outcome.of("info", out).lines()).contains("codec gzip", "splits yes");
  }

  @ParameterizedTest
  @MethodSource("writtenCodecs")
  void eachCodecIsWrittenAndNamed(BuiltInCodec codec) throws IOException {
    output("convert", "--codec", codec, Samples.text(in, Samples.lines(50)), out);

    assertThat(output("cat", out)).isEqualTo(Samples.lines(50));
    assertThat(Outcome.of("info", out).lines()).contains("codec " + codec);
  }

  static Stream<BuiltInCodec> writtenCodecs() {
    return Stream.of(BuiltInCodec.values()).filter(BuiltInCodec::isWritten);
  }

  @Test
  void codecThatIsOnlyReadIsNeitherOfferedNorTaken() throws IOException {
    assertThat(output("convert", "--help")).contains("zstd").doesNotContain("lzo");
    assertThat(Outcome.of("convert", "--codec=lzo", in, out).error(2))
        .contains("cannot be written", "zstd");
  }

  @Test
  void partsKeepTheOrderOfTheInput() throws IOException {
    Samples.text(in.resolve("a"), "first\n");
    Samples.text(in.resolve("b"), "b\n".repeat(1_000) + Samples.lines(100));

    output("convert", "-Dmapreduce.input.fileinputformat.split.maxsize=2000", in, out);

    assertThat(out.resolve("part-m-00002")).exists();
    assertThat(output("cat", out)).isEqualTo(output("cat", in));
  }

  @Test
  void textSurvivesASequenceFileThatStockReads() throws IOException {
    String lines = "a\tb\t\n\nC:\\new\nné\n";
    output("convert", "--to=sequence", "--codec=deflate", Samples.text(in, lines), out);
    output("convert", "--to=text", out, back);

    assertThat(back.resolve("part-m-00000")).hasBinaryContent(lines.getBytes(UTF_8));
    try (SequenceFile.Reader stock =
        new SequenceFile.Reader(
            Samples.conf(), SequenceFile.Reader.file(Jobs.path(out.resolve("part-m-00000"))))) {
      Text value = new Text();
      assertThat(stock.next(NullWritable.get(), value)).isTrue();
      assertThat(value).hasToString("a\tb\t");
      assertThat(stock.isBlockCompressed()).isTrue();
    }
  }

  @Test
  void eachSequenceFileKeepsItsClassesAndMetadataThoughAClassIsMissing() throws IOException {
    Samples.missingClass(in.resolve("a"));
    Samples.mapFile(in.resolve("b"), 2);
    Samples.text(in.resolve("c"), "x\ty\n");

    assertThat(Outcome.of("convert", in, out).error(2)).contains("--to");
    output("convert", "--to=sequence", "--keys", "--codec=zstd", in, out);

    assertThat(output("cat", out)).isEqualTo("k\t000000ff\n0\tv0\n1\tv1\nx\ty\n");
    assertThat(output("info", out.resolve("part-m-00000")))
        .contains("zstd", "OddWritable", "source\tcrm");
  }

  @Test
  void keysGoIntoText() throws IOException {
    output("convert", "--to=text", Samples.mapFile(in, 2), out);

    assertThat(out.resolve("part-m-00000")).hasContent("0\tv0\n1\tv1\n");
  }

  static Stream<Arguments> recordsThatAreNoLines() {
    return Stream.of(
        Arguments.of("k\tk", "v"),
        Arguments.of("k", "v\rv"),
        Arguments.of("k", new Text(new byte[] {-1})));
  }

  @ParameterizedTest
  @MethodSource("recordsThatAreNoLines")
  void recordThatWouldNotReadBackNeedsEscapes(Object key, Object value) throws IOException {
    Samples.sequence(in, key, value);

    assertThat(Outcome.of("convert", "--to=text", in, out).error(1)).contains("/in: ", "--escape");
    assertThat(out).doesNotExist();
    output("convert", "--to=text", "--escape", in, out);
    output("convert", "--to=sequence", "--keys", "--escape", out, back);

    assertThat(output("cat", "--json", back)).isEqualTo(output("cat", "--json", in));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--to=text", "--keys", OUTPUT_SEPARATOR + "\\t"})
  void escapedRowKeepsItsFieldsAndItsNull(String option) throws IOException {
    String row = "1\ta\\tb\t\\N\tc\n";
    output("convert", "--escape", option, Samples.text(in, row), out);

    assertThat(out.resolve("part-m-00000")).hasContent(row);
    assertThat(output("cat", "-Dformwork.text.escape=true", in)).isEqualTo(row);
    assertThat(Outcome.of("convert", "--escape", "--to=mapfile", in, back).error(1))
        .contains("/in: ", "leave out --escape");
  }

  @Test
  void escapedRowIsRefusedWhereAnotherSeparatorWouldMergeItsFields() throws IOException {
    Samples.text(in, "1\ta\\tb\t\\N\n");

    assertThat(
            Outcome.of("convert", "--escape", "--keys", OUTPUT_SEPARATOR + ",", in, out).error(1))
        .contains("more fields than a record");
    assertThat(out).doesNotExist();
  }

  @Test
  void encodingOfTheInputAloneGivesUtf8() throws IOException {
    Samples.write(in, "né\n".getBytes(ISO_8859_1));
    output("convert", "-Dformwork.text.input.encoding=windows-1252", in, out);

    assertThat(out.resolve("part-m-00000")).hasBinaryContent("né\n".getBytes(UTF_8));
  }

  @Test
  void skippingEveryFileForItsTypeIsAFailure() throws IOException {
    Samples.write(in.resolve("a.png"), HexFormat.of().parseHex("89504e470d0a1a0a0000000d49484452"));
    String skip = "-Dformwork.input.bad-records=skip";

    assertThat(Outcome.of("convert", skip, in, out).error(1)).contains("wrong type");
    assertThat(out).doesNotExist();
    assertThat(Outcome.of("cat", skip, in).error(1)).contains("wrong type");
  }

  @Test
  void pathsThatLookLikeVariablesAreTakenAsTheyAre() throws IOException {
    Path named = Samples.text(in.resolve("${user.name}"), "named\n");
    Samples.text(in.resolve(System.getProperty("user.name")), "other\n");
    output("convert", "--to=sequence", named, named, out.resolve("${user.name}"));

    assertThat(out.toFile().list()).containsExactly("${user.name}");
    assertThat(output("cat", out.resolve("${user.name}"))).isEqualTo("named\nnamed\n");
    Files.delete(named);
    assertThat(Outcome.of("cat", named).error(1)).contains("${user.name}");
  }

  @Test
  void hiddenFileIsReadIfItIsNamedOutright() throws IOException {
    Path policy = Samples.text(in.resolve("_policy"), "rule\n");

    assertThat(output("cat", policy)).isEqualTo("rule\n");
    assertThat(output("cat", in)).isEmpty();
  }

  @Test
  void missingClassIsNotTurnedIntoText() throws IOException {
    assertThat(Outcome.of("convert", "--to=text", Samples.missingClass(in), out).error(1))
        .contains("-libjars");
  }

  @Test
  void mapFileTakesOnePairOfClasses() throws IOException {
    Samples.sequence(in.resolve("a"), new IntWritable(), "v");
    Samples.text(in.resolve("b"), "x\n");

    assertThat(Outcome.of("convert", "--to=mapfile", in, out).error(1)).contains("differ");
  }

  @Test
  void neverOverwrites() throws IOException {
    Samples.text(out.resolve("mine"), "keep");

    assertThat(Outcome.of("convert", Samples.text(in, "a"), out).error(1))
        .contains("already exists");
    assertThat(Samples.tree(out)).isEqualTo(Map.of("mine", "keep"));
  }
}
