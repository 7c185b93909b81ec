package dev.formwork.sequence.internal;

import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.write.OutputFiles;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RecordFile;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;

/** A SequenceFile that is being written: its stream, and the bytes that wait for it. */
abstract class SequenceWriter<K, V> implements RecordFile<K, V> {
  final SequenceLayout<K, V> layout;
  final SyncMark mark = SyncMark.random();
  final Slice key = new Slice();

  /** Starts small, since a task may write thousands of small files. */
  final RecordBuffer buffer = new RecordBuffer(1 << 10);

  private final OutputStream out;
  private final int drainBytes;
  private long drained;

  SequenceWriter(SequenceLayout<K, V> layout, Path file) throws IOException {
    this.layout = layout;
    // Just short of the size at which the buffer would double.
    this.drainBytes = OutputFiles.bufferBytes(layout.conf) / 16 * 15;
    this.out = OutputFiles.create(layout.conf, file);
    layout.header.appendTo(buffer, mark);
  }

  /** Where the next record starts, or the block that is being gathered. */
  @Override
  public final long size() {
    return drained + buffer.size();
  }

  final void drainIfFull() throws IOException {
    if (buffer.size() >= drainBytes) {
      drain(buffer);
    }
  }

  /** Writes {@code bytes} to the stream, and empties them. */
  final void drain(RecordBuffer bytes) throws IOException {
    if (bytes.size() > 0) {
      drained += bytes.size();
      bytes.drainTo(out);
    }
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(() -> drain(buffer), out);
  }
}
