package dev.formwork.multi.internal.spool;

import com.google.common.primitives.Ints;
import dev.formwork.core.internal.io.SpoolFile;
import dev.formwork.core.internal.io.SpoolFile.Extent;
import dev.formwork.core.internal.write.OutputFiles;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RecordFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.zip.CRC32C;
import org.apache.hadoop.util.Progressable;

/** Merges the runs of a {@link Spool}, to give each path's records in the order of writing. */
public final class SpoolReader {
  private static final int ALL_BUFFERS_BYTES = 8 << 20;
  private static final int MIN_BUFFER_BYTES = 4 << 10;

  private final SpoolFile file;
  private final Progressable progress;
  private final RecordBuffer record = new RecordBuffer(MIN_BUFFER_BYTES);
  private final PriorityQueue<Cursor> cursors =
      new PriorityQueue<>(
          Comparator.<Cursor>comparingInt(cursor -> cursor.path)
              .thenComparingLong(cursor -> cursor.run.start));

  SpoolReader(SpoolFile file, List<Extent> runs, Progressable progress) throws IOException {
    this.file = file;
    this.progress = progress;
    int bufferBytes =
        Ints.constrainToRange(
            ALL_BUFFERS_BYTES / runs.size(), MIN_BUFFER_BYTES, OutputFiles.BUFFER_BYTES);
    for (Extent run : runs) {
      Cursor cursor = new Cursor(run, bufferBytes);
      if (cursor.advance()) {
        cursors.add(cursor);
      }
    }
  }

  /** Writes the records of one path. Paths are replayed in the order of their numbers. */
  public void replay(int path, RecordFile<?, ?> target) throws IOException {
    while (!cursors.isEmpty() && cursors.element().path == path) {
      Cursor cursor = cursors.remove();
      boolean more;
      do {
        int offset = cursor.take(cursor.length);
        target.writeEncoded(cursor.taken, offset, cursor.length);
        more = cursor.advance();
      } while (more && cursor.path == path);
      if (more) {
        cursors.add(cursor);
      }
    }
  }

  /** Fails if a record is left after the last path: the number of its path was damaged. */
  public void checkExhausted() throws IOException {
    if (!cursors.isEmpty()) {
      throw file.damaged();
    }
  }

  /** A place in one run, just past a record's header. */
  private final class Cursor {
    final Extent run;
    int path;
    int length;
    byte[] taken = {};

    private final CRC32C checksum = new CRC32C();
    private final ByteBuffer buffer;
    private long fetched;

    Cursor(Extent run, int bufferBytes) {
      this.run = run;
      this.fetched = run.start;
      this.buffer = ByteBuffer.allocate(bufferBytes).limit(0);
    }

    boolean advance() throws IOException {
      if (remaining() == 0) {
        if (checksum.getValue() != run.checksum) {
          throw file.damaged();
        }
        return false;
      }
      int offset = take(Long.BYTES);
      long header = (long) Spool.HEADER.get(taken, offset);
      path = Spool.pathOf(header);
      length = (int) header;
      return true;
    }

    /** Returns the offset in {@link #taken} of the next {@code count} bytes. */
    int take(int count) throws IOException {
      if (count <= 0 || count > remaining()) {
        throw file.damaged();
      }
      if (count <= buffer.remaining()) {
        taken = buffer.array();
        return buffer.position(buffer.position() + count).position() - count;
      }
      taken = record.reserve(count);
      for (int done = 0; done < count; ) {
        if (!buffer.hasRemaining()) {
          fetch();
        }
        int step = Math.min(count - done, buffer.remaining());
        buffer.get(taken, done, step);
        done += step;
      }
      return 0;
    }

    private long remaining() {
      return run.end - fetched + buffer.remaining();
    }

    private void fetch() throws IOException {
      int count = (int) Math.min(buffer.capacity(), run.end - fetched);
      file.read(fetched, buffer.array(), 0, count);
      checksum.update(buffer.array(), 0, count);
      fetched += count;
      buffer.position(0).limit(count);
      progress.progress();
    }
  }
}
