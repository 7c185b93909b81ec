package dev.formwork.sequence.internal;

import dev.formwork.core.internal.codec.BufferCodec;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.spi.RecordBuffer;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.jspecify.annotations.Nullable;

/** Writes the records that {@link RecordFramer} reads, with sync marks where stock puts them. */
final class RecordwiseWriter<K, V> extends SequenceWriter<K, V> {

  private final @Nullable BufferCodec codec;
  private final RecordBuffer uncompressed = new RecordBuffer(0);

  private long markDueAt = SequenceFile.SYNC_INTERVAL;

  RecordwiseWriter(SequenceLayout<K, V> layout, Path file, @Nullable BufferCodec codec)
      throws IOException {
    super(layout, file);
    this.codec = codec;
  }

  @Override
  public void write(K key, V value) throws IOException {
    if (codec == null) {
      markIfDue();
      layout.encode(key, value, buffer);
      drainIfFull();
    } else {
      uncompressed.setSize(0);
      layout.encode(key, value, uncompressed);
      writeEncoded(uncompressed.bytes(), 0, uncompressed.size());
    }
  }

  @Override
  public void writeEncoded(byte[] bytes, int offset, int count) throws IOException {
    markIfDue();

    if (codec == null) {
      buffer.write(bytes, offset, count);
    } else {
      int start = buffer.size();
      int beforeValue =
          RecordFramer.PREFIX_BYTES + SequenceLayout.keyOf(bytes, offset, key).length();
      buffer.write(bytes, offset, beforeValue);
      codec.compress(bytes, offset + beforeValue, count - beforeValue, buffer);
      Ints.putFixed(buffer.bytes(), start, buffer.size() - start - RecordFramer.PREFIX_BYTES);
    }
    drainIfFull();
  }

  private void markIfDue() {
    if (size() >= markDueAt) {
      mark.appendTo(buffer);
      markDueAt = size() + SequenceFile.SYNC_INTERVAL;
    }
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(super::close, codec);
  }
}
