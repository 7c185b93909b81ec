package dev.formwork.sequence.internal;

import dev.formwork.core.internal.io.StoredFile;
import dev.formwork.spi.BadRecordException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads keys from given offsets on, and only the values that are asked for. Damage is an error. */
public final class SeekingReader extends SequenceInput {
  private SeekingReader(Configuration conf, Path path) throws IOException {
    super(conf, StoredFile.open(conf, path, 0, Long.MAX_VALUE), USUAL_HEADER_BYTES);
  }

  /** Opens {@code path} and reads its header. */
  public static SeekingReader open(Configuration conf, Path path) throws IOException {
    SeekingReader reader = new SeekingReader(conf, path);
    reader.readHeader();
    return reader;
  }

  /** Continues at a record or block, expecting to read no further than {@code expectedEnd}. */
  public void seek(long offset, long expectedEnd) throws IOException {
    framer().seek(offset, expectedEnd);
  }

  /** Goes to before the first record, to read on to the end. */
  public void rewind() throws IOException {
    seek(bodyOffset(), Long.MAX_VALUE);
  }

  /** After a {@link #seek}, moves to the next record. Returns false at the end of the file. */
  public boolean nextKey() throws IOException {
    try {
      return current().nextKey(Long.MAX_VALUE);
    } catch (BadRecordException e) {
      throw damage(e);
    }
  }

  /** The current record's serialised value, decompressed, until the reader moves. */
  public Slice loadValue() throws IOException {
    try {
      current().loadValue();
      return current().value;
    } catch (BadRecordException e) {
      throw damage(e);
    }
  }
}
