package dev.formwork.sequence.internal.mapfile;

import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.sequence.internal.Decoder;
import dev.formwork.sequence.internal.SeekingReader;
import dev.formwork.sequence.internal.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** An open data file, at a record. One thread at a time borrows it from its {@link Partition}. */
public final class Cursor<K, V> implements Closeable {
  final Partition<K, V> partition;

  private final RefinedIndex index;
  private final SeekingReader data;
  private final Decoder<? extends K> keys;
  private final Decoder<? extends V> values;

  Cursor(
      Partition<K, V> partition,
      RefinedIndex index,
      SeekingReader data,
      Decoder<? extends K> keys,
      Decoder<? extends V> values) {
    this.partition = partition;
    this.index = index;
    this.data = data;
    this.keys = keys;
    this.values = values;
  }

  /** Moves to the first record. Returns false if there is none. */
  boolean seekFirst() throws IOException {
    data.rewind();
    return next();
  }

  /** Moves to the first record whose key does not come before {@code key}, if there is one. */
  boolean seekCeiling(Slice key, KeyOrder order) throws IOException {
    RefinedIndex.Search search = seekBefore(key, order);
    boolean found = next();
    while (found && compareTo(key, order) < 0) {
      search.pass(data.key(), data.offset());
      found = next();
    }
    search.finish();
    return found;
  }

  /** The last key that does not come after {@code key}. */
  Optional<K> floorKey(Slice key, KeyOrder order) throws IOException {
    seekBefore(key, order);
    K floor = null;
    int comparison = -1;
    while (comparison < 0 && next()) {
      comparison = compareTo(key, order);
      if (comparison <= 0) {
        floor = newKey();
      }
    }
    return Optional.ofNullable(floor);
  }

  private RefinedIndex.Search seekBefore(Slice key, KeyOrder order) throws IOException {
    RefinedIndex.Search search = index.search(key, order);
    data.seek(search.start, search.expectedEnd);
    return search;
  }

  boolean next() throws IOException {
    return data.nextKey();
  }

  Slice key() {
    return data.key();
  }

  int compareTo(Slice other, KeyOrder order) throws IOException {
    try {
      return order.compare(data.key(), other);
    } catch (RuntimeException e) {
      throw data.damage("a key cannot be compared (" + e + ")");
    }
  }

  public K newKey() throws IOException {
    return keys.decodeNew(data, data.key());
  }

  public V newValue() throws IOException {
    return values.decodeNew(data, data.loadValue());
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(keys, values, data);
  }
}
