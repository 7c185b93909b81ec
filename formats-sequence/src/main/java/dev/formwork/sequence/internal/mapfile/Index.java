package dev.formwork.sequence.internal.mapfile;

import dev.formwork.sequence.internal.MapFileIndexes;
import dev.formwork.sequence.internal.SeekingReader;
import dev.formwork.sequence.internal.Slice;
import dev.formwork.spi.RecordBuffer;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.Path;

/**
 * A MapFile's index in memory: some of its keys, and for each an offset at or before its record.
 */
final class Index {
  private final RecordBuffer keys = new RecordBuffer(1 << 8);
  private int[] keyStarts = new int[17];
  private long[] positions = new long[16];
  private int size;

  /** Reads {@code file}, or under {@code io.map.index.skip} a share of it. */
  static Index read(Configuration conf, Path file) throws IOException {
    long stride =
        1L + Math.max(0, conf.getInt(CommonConfigurationKeysPublic.IO_MAP_INDEX_SKIP_KEY, 0));
    Index index = new Index();
    try (SeekingReader in = SeekingReader.open(conf, file)) {
      in.rewind();
      long previous = 0;
      for (long seen = 0; in.nextKey(); seen++) {
        long position = MapFileIndexes.position(in.loadValue());
        if (position < previous) {
          throw in.damage("this is no entry of a MapFile's index");
        }
        previous = position;
        if (seen % stride == 0) {
          index.add(in.key(), position);
        }
      }
    }
    return index;
  }

  void add(Slice key, long position) {
    if (size == positions.length) {
      positions = Arrays.copyOf(positions, 2 * size);
      keyStarts = Arrays.copyOf(keyStarts, 2 * size + 1);
    }
    key.appendTo(keys);
    positions[size++] = position;
    keyStarts[size] = keys.size();
  }

  int size() {
    return size;
  }

  /** About how much memory the entries take. */
  long bytes() {
    return keys.size() + (long) size * (Integer.BYTES + Long.BYTES);
  }

  Slice key(int entry, Slice into) {
    return into.set(keys.bytes(), keyStarts[entry], keyStarts[entry + 1] - keyStarts[entry]);
  }

  long position(int entry) {
    return positions[entry];
  }

  /**
   * The last entry whose key comes before {@code key}, or -1. An equal one may not be the first.
   */
  int lastBefore(Slice key, KeyOrder order) {
    Slice probe = new Slice();
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (order.compare(key(middle, probe), key) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** A new index of the first entry, and of every {@code stride}th after it. */
  Index every(int stride) {
    Index share = new Index();
    Slice key = new Slice();
    for (int i = 0; i < size; i += stride) {
      share.add(key(i, key), positions[i]);
    }
    return share;
  }
}
