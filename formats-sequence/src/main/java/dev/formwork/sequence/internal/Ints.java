package dev.formwork.sequence.internal;

import dev.formwork.spi.RecordBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Hadoop's two encodings of a length, four bytes or a {@code vint}, read and written in arrays. */
final class Ints {
  private static final VarHandle BIG_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private static final VarHandle BIG_ENDIAN_PAIRS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** The first byte of a vint is its value, or else this less the number of bytes that follow. */
  private static final int VINT_PREFIX = -112;

  private static final int MAX_VINT_BYTES = 1 + Integer.BYTES;

  private Ints() {}

  static int fixedAt(byte[] bytes, int index) {
    return (int) BIG_ENDIAN.get(bytes, index);
  }

  /** Two four-byte integers in one load, for {@link #first} and {@link #second}. */
  static long pairAt(byte[] bytes, int index) {
    return (long) BIG_ENDIAN_PAIRS.get(bytes, index);
  }

  static int first(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  static int second(long pair) {
    return (int) pair;
  }

  static void putFixed(byte[] bytes, int index, int value) {
    BIG_ENDIAN.set(bytes, index, value);
  }

  /** The vint at {@code index}; negative if it is no length, or does not end by {@code limit}. */
  static int vintAt(byte[] bytes, int index, int limit) {
    if (index >= limit) {
      return -1;
    }
    byte first = bytes[index];
    if (first >= VINT_PREFIX) {
      return first;
    }
    int following = VINT_PREFIX - first;
    if (following > Integer.BYTES || following >= limit - index) {
      return -1;
    }
    int value = 0;
    for (int i = 1; i <= following; i++) {
      value = value << Byte.SIZE | Byte.toUnsignedInt(bytes[index + i]);
    }
    return value;
  }

  /** Appends {@code length} bytes after their length, as Text is serialised. */
  static void appendWithVint(RecordBuffer into, byte[] bytes, int length) {
    byte[] target = into.reserve(MAX_VINT_BYTES + length);
    int start = putVint(target, into.size(), length);
    System.arraycopy(bytes, 0, target, start, length);
    into.setSize(start + length);
  }

  static void appendVint(RecordBuffer into, int length) {
    into.setSize(putVint(into.reserve(MAX_VINT_BYTES), into.size(), length));
  }

  /** Returns the index after the vint. */
  private static int putVint(byte[] bytes, int index, int length) {
    if (length <= 0xff) {
      // Lengths often straddle 128, where a branch would be guessed wrong half of the time.
      int prefixes = length >> 7;
      bytes[index] = VINT_PREFIX - 1;
      bytes[index + prefixes] = (byte) length;
      return index + prefixes + 1;
    }
    int following = Integer.BYTES - Integer.numberOfLeadingZeros(length) / Byte.SIZE;
    bytes[index] = (byte) (VINT_PREFIX - following);
    for (int i = following - 1; i >= 0; i--) {
      bytes[index + following - i] = (byte) (length >> (i * Byte.SIZE));
    }
    return index + following + 1;
  }
}
