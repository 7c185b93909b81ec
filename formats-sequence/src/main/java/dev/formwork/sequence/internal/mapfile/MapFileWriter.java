package dev.formwork.sequence.internal.mapfile;

import com.google.common.primitives.Longs;
import dev.formwork.sequence.internal.Header;
import dev.formwork.sequence.internal.MapFileIndexes;
import dev.formwork.sequence.internal.SequenceLayout;
import dev.formwork.sequence.internal.Slice;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RecordFile;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.compress.DefaultCodec;

/** Writes one MapFile. The index waits in memory, as it will in every reader, until the end. */
final class MapFileWriter implements RecordFile<WritableComparable<?>, Writable> {
  /** Past this, some hundred million records on, the index is made sparser instead of larger. */
  private static final int MAX_INDEX_BYTES = 32 << 20;

  private final MapFileLayout layout;
  private final Path directory;
  private final KeyChecks checks;
  private final RecordFile<WritableComparable<?>, Writable> data;
  private final RecordBuffer encoded = new RecordBuffer(0);
  private final Slice key = new Slice();
  private Index index = new Index();
  private long interval;
  private long sinceEntry;

  MapFileWriter(MapFileLayout layout, Path directory) throws IOException {
    this.layout = layout;
    this.directory = directory;
    this.checks = new KeyChecks(layout, directory);
    this.data = layout.data.create(new Path(directory, MapFile.DATA_FILE_NAME));
    this.interval = Math.max(1, layout.indexInterval);
  }

  @Override
  public void write(WritableComparable<?> key, Writable value) throws IOException {
    encoded.setSize(0);
    layout.encode(key, value, encoded);
    writeEncoded(encoded.bytes(), 0, encoded.size());
  }

  @Override
  public void writeEncoded(byte[] bytes, int offset, int count) throws IOException {
    checks.accept(SequenceLayout.keyOf(bytes, offset, key));
    // The records of a block share a position, and one entry.
    long position = data.size();
    if (index.size() == 0
        || (sinceEntry >= interval && position > index.position(index.size() - 1))) {
      addEntry(position);
    }
    data.writeEncoded(bytes, offset, count);
    sinceEntry++;
  }

  private void addEntry(long position) {
    if (index.bytes() > MAX_INDEX_BYTES && index.size() > 1) {
      index = index.every(2);
      interval *= 2;
    }
    index.add(key, position);
    sinceEntry = 0;
  }

  @Override
  public long size() throws IOException {
    return data.size();
  }

  @Override
  public void close() throws IOException {
    data.close();
    Header header =
        Header.plain(layout.keyClass, LongWritable.class)
            .withCompression(CompressionType.BLOCK, DefaultCodec.class.getName())
            .withMetadata(layout.data.header.metadata)
            .withMetadata(checks.findings())
            .withMetadata(Map.of(MapFileIndexes.DATA_BYTES, Long.toString(data.size())));
    SequenceLayout<Slice, Long> entries =
        new SequenceLayout<>(
            layout.conf,
            header,
            Slice::appendTo,
            (position, into) -> into.write(Longs.toByteArray(position)));
    try (RecordFile<Slice, Long> out =
        entries.create(new Path(directory, MapFile.INDEX_FILE_NAME))) {
      for (int i = 0; i < index.size(); i++) {
        out.write(index.key(i, key), index.position(i));
      }
    }
  }
}
