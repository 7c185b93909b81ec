package dev.formwork.sort;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The keys at which partitions start, chosen from a sample. */
final class PartitionStarts {

  /** Distinct and in order: one fewer than the partitions, or than the sample's distinct keys. */
  final List<Object> keys = new ArrayList<>();

  /** Whether the sample has the same order and the same groups when compared as objects. */
  final boolean objectsAgree;

  PartitionStarts(Object[] sample, int partitions, ShuffleOrder order) throws IOException {
    List<Map.Entry<Object, byte[]>> sorted = new ArrayList<>(sample.length);
    for (Object key : sample) {
      sorted.add(Map.entry(key, order.copyOf(key)));
    }
    sorted.sort((a, b) -> order.compare(a.getValue(), b.getValue()));

    List<Object> distinct = new ArrayList<>();
    int[] counts = new int[sorted.size()];
    boolean agree = true;
    Map.Entry<Object, byte[]> previous = null;
    for (var key : sorted) {
      int step = -1;
      if (previous != null) {
        step = order.compareGroups(previous.getValue(), previous.getValue().length, key.getValue());
        agree = agree && order.objectsAgree(previous.getKey(), key.getKey(), step);
      }
      if (step != 0) {
        distinct.add(key.getKey());
      }
      counts[distinct.size() - 1]++;
      previous = key;
    }
    objectsAgree = agree;
    for (int cut : BalancedCuts.balanced(Arrays.copyOf(counts, distinct.size()), partitions)) {
      keys.add(distinct.get(cut));
    }
  }
}
