package dev.formwork.sequence.internal;

import static java.util.Objects.requireNonNull;

import dev.formwork.core.internal.codec.BufferCodec;
import dev.formwork.spi.FileLayout;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.spi.RecordFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile.CompressionType;

/**
 * Writes SequenceFiles that share a header. A record is encoded as an uncompressed file holds it.
 */
public final class SequenceLayout<K, V> implements FileLayout<K, V> {
  final Configuration conf;
  public final Header header;
  final Encoder<K> keys;
  final Encoder<V> values;

  /** A layout for files that start with {@code header}, whose classes the encoders write. */
  public SequenceLayout(Configuration conf, Header header, Encoder<K> keys, Encoder<V> values) {
    this.conf = conf;
    this.header = header;
    this.keys = keys;
    this.values = values;
  }

  /** A layout for objects of the given classes, which {@code header} names. */
  public static <K, V> SequenceLayout<K, V> ofObjects(
      Configuration conf, Header header, Class<?> keyClass, Class<?> valueClass)
      throws IOException {
    return new SequenceLayout<>(
        conf,
        header,
        new ObjectEncoder<>(conf, keyClass, "key"),
        new ObjectEncoder<>(conf, valueClass, "value"));
  }

  @Override
  public String extension() {
    return "";
  }

  /**
   * Creates a file whose {@link RecordFile#size} is an offset from which the next record is found.
   */
  @Override
  public RecordFile<K, V> create(Path file) throws IOException {
    BufferCodec codec = HeaderClasses.codec(conf, file, header);
    try {

      return header.compression == CompressionType.BLOCK
          ? new BlockWriter<>(this, file, requireNonNull(codec))
          : new RecordwiseWriter<>(this, file, codec);
    } catch (Throwable e) {
      try (codec) {
        throw e;
      }
    }
  }

  @Override
  public void encode(K key, V value, RecordBuffer into) throws IOException {
    int start = into.size();
    int keyStart = start + RecordFramer.PREFIX_BYTES;
    into.reserve(RecordFramer.PREFIX_BYTES);
    into.setSize(keyStart);
    try {
      keys.encode(key, into);
      Ints.putFixed(into.bytes(), start + Integer.BYTES, into.size() - keyStart);
      values.encode(value, into);
      Ints.putFixed(into.bytes(), start, into.size() - keyStart);
    } catch (IOException | RuntimeException e) {
      into.setSize(start);
      throw e;
    }
  }

  /** Points {@code key} at the key of the encoded record at {@code offset}, and returns it. */
  public static Slice keyOf(byte[] encoded, int offset, Slice key) {
    int length = Ints.fixedAt(encoded, offset + Integer.BYTES);
    return key.set(encoded, offset + RecordFramer.PREFIX_BYTES, length);
  }
}
