package dev.formwork.sequence.internal;

import static java.util.Objects.requireNonNull;

import dev.formwork.core.internal.codec.BufferCodec;
import dev.formwork.core.internal.io.BadInputException;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.io.StoredFile;
import dev.formwork.spi.BadRecordException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.jspecify.annotations.Nullable;

/**
 * A SequenceFile that is open: its header, and the record that it is at. A {@link SequenceReader}
 * goes through a range of it, and a {@link SeekingReader} to the offsets that an index gives.
 */
public abstract class SequenceInput implements Closeable {
  /** What a reader that will seek reads for the header at first. */
  static final int USUAL_HEADER_BYTES = 1 << 10;

  final FileCursor in;
  private final Configuration conf;
  private final StoredFile file;
  private @Nullable Header header;
  private @Nullable SyncMark mark;
  private @Nullable Framer framer;
  private long bodyOffset;

  /** Takes over closing {@code file}, and expects to seek after {@code firstBytes}. */
  SequenceInput(Configuration conf, StoredFile file, long firstBytes) throws IOException {
    this.conf = conf;
    this.file = file;
    this.in = Cleanup.orClose(file, () -> new FileCursor(conf, file, firstBytes));
  }

  /** Reads the header, unless the file is empty. After a failure the file is closed. */
  final void readHeader() throws IOException {
    try {
      try {
        if (in.has(1)) {
          HeaderParser parser = new HeaderParser(in);
          Header parsed = parser.header();
          mark = parser.syncMark();
          header = parsed;
          bodyOffset = in.offset();
        }
      } catch (BadRecordException e) {
        rejectHeader(e);
      }
    } catch (IOException | RuntimeException e) {
      Cleanup.after(e, this);
      throw e;
    }
  }

  /** Fails, or returns to go on as with an empty file. */
  void rejectHeader(BadRecordException bad) throws IOException {
    throw new BadInputException(bad, path(), 0);
  }

  /** The file that is read. */
  public final Path path() {
    return file.path;
  }

  /** The header, unless the file is empty or was skipped whole. */
  public final Optional<Header> header() {
    return Optional.ofNullable(header);
  }

  /** The header of a file that must have one. */
  public final Header requireHeader() throws IOException {
    if (header == null) {
      throw new BadInputException(Damage.of("the file is empty"), path(), 0);
    }
    return header;
  }

  /** Where the header ends. */
  public final long bodyOffset() {
    return bodyOffset;
  }

  /** The length of the file. The first call asks the file system. */
  public final long fileLength() throws IOException {
    return file.length();
  }

  /** Whether {@code bad} says only that the file's writer has not written the rest yet. */
  final boolean isUnfinished(BadRecordException bad) throws IOException {
    return bad.getCause() instanceof EOFException && file.isUnfinished();
  }

  final SyncMark mark() {
    return requireNonNull(mark);
  }

  /** The first call makes it, so that a header can be read without the file's codec. */
  final Framer framer() throws IOException {
    if (framer == null) {
      Header known = requireHeader();
      BufferCodec codec = HeaderClasses.codec(conf, path(), known);
      framer =
          known.compression == CompressionType.BLOCK
              ? new BlockFramer(in, mark(), requireNonNull(codec))
              : new RecordFramer(in, mark(), codec);
    }
    return framer;
  }

  /** The framer, once the reader has been at a record. */
  final Framer current() {
    return requireNonNull(framer);
  }

  /** The current record's serialised key, until the reader moves. */
  public final Slice key() {
    return current().key;
  }

  /** Where the current record starts, or the block that holds it. */
  public final long offset() {
    return current().unitOffset;
  }

  /** The error for a {@code problem}, a clause, that the caller found in the current record. */
  public final IOException damage(String problem) {
    return damage(Damage.of(problem));
  }

  final IOException damage(BadRecordException bad) {
    return new BadInputException(bad, path(), offset());
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(framer, file);
  }
}
