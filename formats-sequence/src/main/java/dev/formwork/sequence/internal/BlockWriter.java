package dev.formwork.sequence.internal;

import dev.formwork.core.internal.codec.BufferCodec;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.spi.RecordBuffer;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.SnappyCodec;

/** Gathers records into the blocks that {@link BlockFramer} reads. */
final class BlockWriter<K, V> extends SequenceWriter<K, V> {
  /**
   * Snappy looks back no further than 64 KB, and its streams can be joined. So values are
   * compressed as they come, while they are still in the CPU's cache, and the file is no larger.
   */
  private static final int SNAPPY_PIECE_BYTES = 62 << 10;

  private final BufferCodec codec;
  private final int blockBytes;
  private final int pieceBytes;
  private final RecordBuffer keyLengths = new RecordBuffer(1 << 8);
  private final RecordBuffer keys = new RecordBuffer(1 << 10);
  private final RecordBuffer valueLengths = new RecordBuffer(1 << 8);
  private final RecordBuffer values = new RecordBuffer(1 << 10);
  private final RecordBuffer compressed = new RecordBuffer(0);
  private final RecordBuffer compressedValues = new RecordBuffer(0);

  private int count;
  private long gatheredBytes;

  BlockWriter(SequenceLayout<K, V> layout, Path file, BufferCodec codec) throws IOException {
    super(layout, file);
    this.codec = codec;
    this.blockBytes = blockBytes(layout.conf);
    boolean snappy = layout.header.codecClassName.orElseThrow().equals(SnappyCodec.class.getName());
    this.pieceBytes = snappy ? SNAPPY_PIECE_BYTES : Integer.MAX_VALUE;
  }

  /** The size of keys and values at which a block is closed. */
  static int blockBytes(Configuration conf) {
    return conf.getInt(
        CommonConfigurationKeysPublic.IO_SEQFILE_COMPRESS_BLOCKSIZE_KEY,
        CommonConfigurationKeysPublic.IO_SEQFILE_COMPRESS_BLOCKSIZE_DEFAULT);
  }

  @Override
  public void write(K key, V value) throws IOException {
    int keyStart = keys.size();
    int valueStart = values.size();
    try {
      layout.keys.encode(key, keys);
      layout.values.encode(value, values);
    } catch (IOException | RuntimeException e) {
      keys.setSize(keyStart);
      values.setSize(valueStart);
      throw e;
    }
    added(keys.size() - keyStart, values.size() - valueStart);
  }

  @Override
  public void writeEncoded(byte[] bytes, int offset, int length) throws IOException {
    SequenceLayout.keyOf(bytes, offset, key);
    int valueLength = length - RecordFramer.PREFIX_BYTES - key.length();
    keys.write(bytes, key.offset(), key.length());
    values.write(bytes, key.offset() + key.length(), valueLength);
    added(key.length(), valueLength);
  }

  private void added(int keyLength, int valueLength) throws IOException {
    Ints.appendVint(keyLengths, keyLength);
    Ints.appendVint(valueLengths, valueLength);
    count++;
    gatheredBytes += (long) keyLength + valueLength;
    // Empty records add no bytes but their lengths, so their number is limited too.
    if (gatheredBytes >= blockBytes || count >= blockBytes) {
      writeBlock();
    } else if (values.size() >= pieceBytes) {
      compress(values, compressedValues);
    }
  }

  private void writeBlock() throws IOException {
    if (count == 0) {
      return;
    }
    mark.appendTo(buffer);
    Ints.appendVint(buffer, count);
    count = 0;
    gatheredBytes = 0;
    for (RecordBuffer section : List.of(keyLengths, keys, valueLengths)) {
      compress(section, compressed);
      writeSection(compressed);
    }
    // As in stock, only a section with no bytes holds an empty stream.
    if (values.size() > 0 || compressedValues.size() == 0) {
      compress(values, compressedValues);
    }
    writeSection(compressedValues);
  }

  private void writeSection(RecordBuffer section) throws IOException {
    Ints.appendVint(buffer, section.size());
    drain(buffer);
    drain(section);
  }

  private void compress(RecordBuffer from, RecordBuffer into) throws IOException {
    codec.compress(from.bytes(), 0, from.size(), into);
    from.setSize(0);
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(this::writeBlock, super::close, codec);
  }
}
