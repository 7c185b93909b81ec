package dev.formwork.core.internal.io;

import dev.formwork.core.internal.concurrent.WorkAhead;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a range on another thread while the mapper works. The stored bytes are still read on the
 * task's thread, which does so whenever it comes for more.
 *
 * <p>The task's thread decodes the first blocks itself, so a file's head or a small file starts no
 * thread. It takes over again at damage, and past the range's end, where little more is needed.
 */
public final class DecodeAhead implements RangeBytes {
  private static final int BLOCKS = 6;

  /** The allowance must also hold the stored bytes that are being decoded, and the next ones. */
  private static final int STORED_BLOCKS = 2;

  private static final int BLOCKS_BEFORE_THREAD = 2;

  private final RangeBytes source;
  private final StoredFile file;
  private final long end;
  private final Allowance allowance;
  private final int blockBytes;
  private @Nullable WorkAhead<Block> ahead;
  private Block current = new Block(new byte[0]);
  private long decodedHere;

  /** Set by the other thread once it has decoded all that it should. */
  private boolean stopped;

  /** Reads {@code source}, which decodes a range of {@code file} that ends at {@code end}. */
  public DecodeAhead(Configuration conf, RangeBytes source, StoredFile file, long end) {
    this.end = end;
    this.source = source;
    this.file = file;
    this.allowance = Allowance.forCodec(conf);
    this.blockBytes = (int) (allowance.bytes() / (BLOCKS + STORED_BLOCKS));
  }

  @Override
  public int read(byte[] into, int offset, int count) throws IOException {
    while (ahead != null && current.served == current.size) {
      if (current.last) {
        takeOver();
      } else {
        decodeInto(new Block(current.bytes), ahead);
        current = ahead.take();
      }
    }
    if (ahead != null) {
      int copied = Math.min(count, current.size - current.served);
      System.arraycopy(current.bytes, current.served, into, offset, copied);
      current.served += copied;
      return copied;
    }
    int read = source.read(into, offset, count);
    decodedHere += read;
    if (read > 0
        && blockBytes > 0
        && decodedHere > (long) BLOCKS_BEFORE_THREAD * blockBytes
        && source.ownedBytes() == UNKNOWN) {
      handOver();
    }
    return read;
  }

  private void handOver() throws IOException {
    ahead = new WorkAhead<>("decoding " + file.path, 1);
    file.source.lendTo(ahead, blockBytes, end);
    stopped = false;
    current = new Block(new byte[blockBytes]);
    for (int i = 1; i < BLOCKS; i++) {
      decodeInto(new Block(new byte[blockBytes]), ahead);
    }
  }

  private void takeOver() throws IOException {
    stopThread();
    decodedHere = 0;
    Failures.rethrow(current.failure);
  }

  private void decodeInto(Block block, WorkAhead<Block> work) throws IOException {
    work.add(() -> stopped ? block : fill(block));
  }

  private Block fill(Block block) {
    try {
      while (!stopped && block.size < blockBytes) {
        int read = source.read(block.bytes, block.size, blockBytes - block.size);
        block.size += Math.max(read, 0);
        stopped = read < 0 || source.ownedBytes() != UNKNOWN;
      }
    } catch (IOException | RuntimeException e) {
      block.failure = e;
      stopped = true;
    }
    block.last = stopped;
    block.ownedBytes = source.ownedBytes();
    return block;
  }

  @Override
  public long firstOffset() {
    return source.firstOffset();
  }

  @Override
  public long ownedBytes() {
    return ahead == null ? source.ownedBytes() : current.ownedBytes;
  }

  @Override
  public float progress(long consumed) {
    return source.progress(consumed);
  }

  private void stopThread() {
    if (ahead != null) {
      ahead.close();
      ahead = null;
      file.source.takeBack();
    }
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(this::stopThread, allowance, source);
  }

  /** Decoded bytes, and what the source said after giving them. */
  private static final class Block {
    final byte[] bytes;
    int size;
    int served;
    long ownedBytes = UNKNOWN;
    boolean last;
    @Nullable Exception failure;

    Block(byte[] bytes) {
      this.bytes = bytes;
    }
  }
}
