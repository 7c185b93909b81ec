package dev.formwork.hbase;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.formwork.core.internal.settings.Setting;
import dev.formwork.core.internal.settings.SettingsCheck;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.jspecify.annotations.Nullable;

/** Where a record's fields go in a table. */
final class RowLayout {
  private static final String TIMESTAMP = SettingsCheck.INTERNAL_PREFIX + "hbase.timestamp";

  final TableName table;
  final byte[] family;
  private final List<String> fields;
  private final byte[][] qualifiers;
  private final int rowKey;
  private final long timestamp;

  RowLayout(Configuration conf) throws InvalidJobConfException {
    table = TableName.valueOf(required(HBaseSettings.TABLE, conf));
    family = required(HBaseSettings.FAMILY, conf).getBytes(UTF_8);
    fields = Splitter.on(',').trimResults().splitToList(required(HBaseSettings.FIELDS, conf));
    qualifiers = fields.stream().map(field -> field.getBytes(UTF_8)).toArray(byte[][]::new);
    rowKey = fields.indexOf(required(HBaseSettings.ROW_KEY, conf));
    timestamp = conf.getLong(TIMESTAMP, System.currentTimeMillis());
    if (rowKey < 0 || fields.contains("") || Set.copyOf(fields).size() < fields.size()) {
      throw new InvalidJobConfException(
          String.format(
              "The fields %s must have distinct names, and %s must be one of them.",
              fields, HBaseSettings.ROW_KEY));
    }
  }

  /** Leaves each attempt to take the time from its own clock. */
  static void unstamp(Configuration conf) {
    conf.unset(TIMESTAMP);
  }

  /** Makes now the time of all cells that the job writes. */
  static void stamp(Configuration conf) {
    conf.setLong(TIMESTAMP, System.currentTimeMillis());
  }

  private static String required(Setting<Optional<String>> setting, Configuration conf)
      throws InvalidJobConfException {
    return setting
        .get(conf)
        .orElseThrow(
            () ->
                new InvalidJobConfException(
                    setting + " is not set. Call HBaseOutputFormat.setOutput."));
  }

  int fields() {
    return fields.size();
  }

  /**
   * A put of the row's values, and if it has NULLs a delete of what their columns held before.
   *
   * @throws IllegalArgumentException for a row that HBase cannot hold
   */
  List<Mutation> mutations(@Nullable Object[] row) {
    byte[] key = bytesOf(row, rowKey);
    checkArgument(
        key != null && key.length > 0, "the row key %s is NULL or empty", fields.get(rowKey));
    Put put = new Put(key, timestamp);
    // A delete at the job's own time would also hide a value that the job writes there.
    Delete nulls = new Delete(key, timestamp - 1);
    for (int field = 0; field < qualifiers.length; field++) {
      if (field == rowKey) {
        continue;
      }
      byte[] value = bytesOf(row, field);
      if (value == null) {
        nulls.addColumns(family, qualifiers[field]);
      } else {
        put.addColumn(family, qualifiers[field], value);
      }
    }
    if (put.isEmpty()) { // A row with no cell would not exist.
      put.addColumn(family, HConstants.EMPTY_BYTE_ARRAY, HConstants.EMPTY_BYTE_ARRAY);
    }
    return nulls.isEmpty() ? List.of(put) : List.of(put, nulls);
  }

  private byte @Nullable [] bytesOf(@Nullable Object[] row, int field) {
    Object value = row[field];
    return value == null ? null : CellValues.encode(value, fields.get(field));
  }
}
