package dev.formwork.sequence;

import static dev.formwork.sequence.Fixtures.FRAMINGS;
import static dev.formwork.sequence.Fixtures.conf;
import static dev.formwork.sequence.Fixtures.partitioned;
import static dev.formwork.sequence.Fixtures.read;
import static dev.formwork.sequence.Fixtures.reduce;
import static dev.formwork.sequence.Fixtures.rows;
import static dev.formwork.sequence.Fixtures.stockMapFile;
import static dev.formwork.sequence.Fixtures.stockRead;
import static dev.formwork.sequence.Fixtures.write;
import static dev.formwork.sequence.Fixtures.writing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.sequence.internal.SeekingReader;
import dev.formwork.testkit.FaultyFileSystem;
import dev.formwork.testkit.Row;
import dev.formwork.testkit.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MapFileOutputFormatTest {
  private final HashPartitioner<Text, Text> hash = new HashPartitioner<>();

  @TempDir java.nio.file.Path dir;

  private Job job(String... settings) throws IOException {
    return writing(dir.resolve("out"), settings);
  }

  @ParameterizedTest
  @MethodSource(FRAMINGS)
  void stockFindsEveryKeyAndNothingRolls(Storage storage) throws Exception {
    Job job =
        job(
            "io.seqfile.compress.blocksize=3000",
            "io.map.index.interval=8",
            "formwork.output.max-file-bytes=1k");
    Path output =
        reduce(storage.applyTo(job), new MapFileOutputFormat(), partitioned(rows(400), hash, 2));

    MapFile.Reader[] readers =
        org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat.getReaders(output, conf());
    assertThat(readers).hasSize(2);
    for (Row row : Lists.reverse(rows(400))) {
      Text key = new Text(row.key());
      assertThat(
              org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat.getEntry(
                  readers, hash, key, new Text()))
          .hasToString(row.value());
    }
    Cleanup.closeAll(readers);
  }

  @Test
  void theIndexHasStocksEntries() throws Exception {
    Path ours = new Path(write(job(), new MapFileOutputFormat(), rows(2000)), "part-m-00000");
    Path stock = stockMapFile(dir.resolve("stock"), Storage.PLAIN, rows(2000));

    assertThat(stockRead(new Path(ours, "index")))
        .hasSize(16)
        .isEqualTo(stockRead(new Path(stock, "index")));
  }

  @Test
  void anIndexThatWouldFillTheHeapIsMadeSparser() throws Exception {
    String padding = "x".repeat(1 << 20);
    List<Row> rows = IntStream.range(10, 50).mapToObj(i -> new Row(i + padding, "v" + i)).toList();
    Path output = write(job("io.map.index.interval=1"), new MapFileOutputFormat(), rows);

    assertThat(stockRead(new Path(output, "part-m-00000/index")).size()).isEqualTo(16 + 4);
    try (var lookup = MapFileLookup.open(conf(), output, Text.class, Text.class)) {
      for (int i : new int[] {10, 11, 42, 49}) {
        assertThat(lookup.get(new Text(i + padding))).hasValue(new Text("v" + i));
      }
    }
  }

  @Test
  void aKeyOutOfOrderIsRefusedNamingBothAndTheFileStaysSound() throws Exception {
    new Task(job())
        .write(
            new MapFileOutputFormat(),
            out -> {
              out.write(new Text("banana"), new Text("1"));
              assertThatThrownBy(() -> out.write(new Text("apple"), new Text()))
                  .hasMessageContaining("key out of order: apple after banana");
              out.write(new Text("banana"), new Text("2"));
            });

    assertThat(Row.values(read(FaultyFileSystem.path(dir)))).containsExactly("1", "2");
  }

  @Test
  void theHeaderHoldsThePartitionCountAndTheJobsMetadata() throws Exception {
    Job job = job();
    SequenceFileOutputFormat.setMetadata(job, "source", "crm");
    Path output = reduce(job, new MapFileOutputFormat(), Arrays.asList(null, rows(1), null));

    for (String name : List.of("data", "index")) {
      Path file = new Path(output, "part-r-00001/" + name);
      try (var in = new SequenceFile.Reader(conf(), SequenceFile.Reader.file(file))) {
        assertThat(in.getMetadata().get(new Text("formwork.mapfile.partitions"))).hasToString("3");
        assertThat(in.getMetadata().get(new Text("source"))).hasToString("crm");
      }
    }
  }

  @Test
  void aMissingPartitionReadsAsAnEmptyOne() throws Exception {
    Path output = reduce(job(), new MapFileOutputFormat(), Arrays.asList(null, List.of(), rows(1)));

    MapFile.Reader[] readers = MapFileOutputFormat.getReaders(output, conf());
    assertThat(readers).hasSize(3);
    for (MapFile.Reader empty : Arrays.copyOf(readers, 2)) {
      Text key = new Text("k");
      empty.reset();
      empty.finalKey(key);
      assertThat(empty.getKeyClass()).isEqualTo(empty.getValueClass()).isEqualTo(Text.class);
      assertThat(empty.next(key, new Text())).isFalse();
      assertThat(empty.get(key, new Text())).isNull();
      assertThat((Object) empty.getClosest(key, new Text())).isNull();
      assertThat((Object) empty.midKey()).isNull();
    }
    Cleanup.closeAll(readers);
  }

  @ParameterizedTest
  @CsvSource({"1021, true", "1022, false"})
  void onlyKeysOfUpToAKilobyteAreRecordedAsBounds(int length, boolean recorded) throws Exception {
    Text key = new Text("k".repeat(length));
    Path output = write(job(), new MapFileOutputFormat(), List.of(new Row(key.toString(), "v")));

    try (var index = SeekingReader.open(conf(), new Path(output, "part-m-00000/index"));
        var lookup = MapFileLookup.open(conf(), output, Text.class, Text.class)) {
      assertThat(index.requireHeader().metadata.containsKey("formwork.mapfile.first-key"))
          .isEqualTo(recorded);
      assertThat(lookup.get(key)).hasValue(new Text("v"));
    }
  }

  @Test
  void aCountOfOverAMillionPartitionsGetsNoEmptyReaders() throws Exception {
    List<List<Row>> partitions = new ArrayList<>(Collections.nCopies(1_000_001, null));
    partitions.set(7, rows(1));
    Path output = reduce(job(), new MapFileOutputFormat(), partitions);

    MapFile.Reader[] readers = MapFileOutputFormat.getReaders(output, conf());
    Cleanup.closeAll(readers);
    assertThat(readers.length).isOne();
  }
}
