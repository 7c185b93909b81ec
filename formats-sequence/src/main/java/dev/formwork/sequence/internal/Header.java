package dev.formwork.sequence.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSortedMap;
import dev.formwork.core.internal.codec.common.Numbers;
import dev.formwork.spi.RecordBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.io.SequenceFile.CompressionType;

/** What a SequenceFile says about itself. Classes are only named here, and may be absent. */
public final class Header {
  /** The bytes {@code SEQ}, and then the version. */
  static final int MAGIC = 0x53455106;

  public final String keyClassName;
  public final String valueClassName;

  /** Whether nothing, each value, or each block of records is compressed. */
  public final CompressionType compression;

  /** The name of the Hadoop codec class, if the file is compressed. */
  public final Optional<String> codecClassName;

  /** In order of their names. */
  public final Map<String, String> metadata;

  /** Describes a file, which has a codec unless its compression is {@code NONE}. */
  public Header(
      String keyClassName,
      String valueClassName,
      CompressionType compression,
      Optional<String> codecClassName,
      Map<String, String> metadata) {
    checkArgument(codecClassName.isEmpty() == (compression == CompressionType.NONE));
    this.keyClassName = keyClassName;
    this.valueClassName = valueClassName;
    this.compression = compression;
    this.codecClassName = codecClassName;
    this.metadata = ImmutableSortedMap.copyOf(metadata);
  }

  /** Describes a file with no compression and no metadata. */
  public static Header plain(Class<?> keyClass, Class<?> valueClass) {
    return new Header(
        keyClass.getName(), valueClass.getName(), CompressionType.NONE, Optional.empty(), Map.of());
  }

  /** This header, with {@code entries} added to its metadata. */
  public Header withMetadata(Map<String, String> entries) {
    Map<String, String> all = new HashMap<>(metadata);
    all.putAll(entries);
    return new Header(keyClassName, valueClassName, compression, codecClassName, all);
  }

  /** This header, for a file that is compressed in another way. */
  public Header withCompression(CompressionType type, String codec) {
    Optional<String> used = type == CompressionType.NONE ? Optional.empty() : Optional.of(codec);
    return new Header(keyClassName, valueClassName, type, used, metadata);
  }

  void appendTo(RecordBuffer into, SyncMark mark) {
    Numbers.writeBigInt(into, MAGIC);
    appendText(into, keyClassName);
    appendText(into, valueClassName);
    into.write(compression == CompressionType.NONE ? 0 : 1);
    into.write(compression == CompressionType.BLOCK ? 1 : 0);
    codecClassName.ifPresent(name -> appendText(into, name));
    Numbers.writeBigInt(into, metadata.size());
    metadata.forEach(
        (name, value) -> {
          appendText(into, name);
          appendText(into, value);
        });
    mark.appendHashTo(into);
  }

  private static void appendText(RecordBuffer into, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    Ints.appendWithVint(into, bytes, bytes.length);
  }
}
