package dev.formwork.cli.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.formwork.core.internal.codec.BuiltInCodec;
import dev.formwork.core.internal.codec.Decompression;
import dev.formwork.core.internal.codec.FileSignature;
import dev.formwork.core.internal.engine.FormatReader;
import dev.formwork.core.internal.io.StoredFile;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.csv.CsvFormat;
import dev.formwork.csv.CsvInputFormat;
import dev.formwork.csv.CsvRecord;
import dev.formwork.sequence.internal.Header;
import dev.formwork.sequence.internal.MapFileIndexes;
import dev.formwork.sequence.internal.SeekingReader;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** What the first bytes of a file say about it. */
public final class FileHeads {
  private FileHeads() {}

  private static byte[] of(Configuration conf, Path file) throws IOException {
    try (StoredFile in = StoredFile.open(conf, file, 0, FileSignature.HEAD_BYTES)) {
      return in.readNBytes(FileSignature.HEAD_BYTES);
    }
  }

  /** Whether {@code file} is a SequenceFile, perhaps one with a damaged header. */
  public static boolean isSequenceFile(Configuration conf, Path file) throws IOException {
    byte[] head = of(conf, file);
    // Hive's text can start with SEQ and one of its delimiters, the bytes 1 to 3. So a file of
    // those versions counts only if a class name follows.
    return new String(head, ISO_8859_1).matches("(?s)SEQ[\\x04-\\x06].*")
        || FileSignature.identify(head, 0, head.length)
            .filter(FileSignature::isSequenceFile)
            .isPresent();
  }

  /** The codec of a file that is no SequenceFile. */
  public static Optional<Decompression> codec(Configuration conf, Path file) throws IOException {
    boolean binary = Settings.INPUT_ENCODING.get(conf).equals(Settings.BINARY);
    return Decompression.forContent(conf, file, () -> of(conf, file), /* byMagic= */ !binary);
  }

  /** The codec of Formwork's that writes what {@code decompression} reads. */
  public static Optional<BuiltInCodec> writerOf(Decompression decompression) {
    return Stream.of(BuiltInCodec.values())
        .filter(codec -> codec.isWritten() && codec.toString().equals(decompression.name()))
        .findFirst();
  }

  public static Header header(Configuration conf, Path file) throws IOException {
    try (SeekingReader reader = SeekingReader.open(conf, file)) {
      return reader.requireHeader();
    }
  }

  /** The first row of {@code range} as CSV, after the header if the file is said to have one. */
  public static Optional<CsvRecord> csvRow(Configuration conf, FileSplit range, boolean header)
      throws IOException {
    LocalTask task = LocalTask.preview(conf);
    CsvInputFormat.setHeader(task.getConfiguration(), header);
    try (var rows = new FormatReader<>(new CsvFormat())) {
      rows.initialize(range, task);
      return rows.nextKeyValue() ? Optional.ofNullable(rows.getCurrentValue()) : Optional.empty();
    }
  }

  /** The index beside {@code file}, if that is the data of a MapFile. */
  public static Optional<Path> mapFileIndex(Configuration conf, Path file) throws IOException {
    if (!file.getName().equals(MapFile.DATA_FILE_NAME)) {
      return Optional.empty();
    }
    Path index = new Path(file.getParent(), MapFile.INDEX_FILE_NAME);
    return index.getFileSystem(conf).exists(index) && MapFileIndexes.isIndex(conf, index)
        ? Optional.of(index)
        : Optional.empty();
  }
}
