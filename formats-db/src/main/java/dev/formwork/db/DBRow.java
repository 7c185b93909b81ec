package dev.formwork.db;

import static java.util.stream.Collectors.joining;

import dev.formwork.db.internal.dialect.Database;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.ResultColumn;
import dev.formwork.db.internal.value.Binder;
import dev.formwork.db.internal.value.QuotedText;
import dev.formwork.db.internal.value.RecordedStatement;
import dev.formwork.db.internal.value.RowValues;
import dev.formwork.db.internal.value.ValueKind;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.jspecify.annotations.Nullable;

/**
 * A row of any table or query, so that moving one needs no record class.
 *
 * <p>A value is null, a {@link Boolean}, {@link Long}, {@link Float}, {@link Double}, {@code
 * byte[]} or {@link String}. Decimals, dates, times, UUIDs, JSON, arrays and the like are strings
 * in the database's own notation, which loses nothing. A string can be written to a column of any
 * type: the database parses it. Values count from 0.
 *
 * <p>A reader gives a new row for each record, so rows can be kept, and Spark can collect them.
 */
public final class DBRow implements DBWritable, Writable, Serializable {
  private static final long serialVersionUID = 1;
  private static final Object[] NO_VALUES = {};

  @SuppressWarnings("serial") // Every class that a row holds is serializable.
  private @Nullable Object[] values = NO_VALUES;

  /** The result that {@link #getters} were chosen for. */
  private transient @Nullable ResultSet described;

  private transient ValueKind.Getter @Nullable [] getters;

  /** A row with no values yet. */
  public DBRow() {}

  /** A row of the given values, as {@link #set} takes them. */
  public DBRow(@Nullable Object... values) {
    set(values);
  }

  /**
   * Replaces all values. An {@link Integer} becomes a {@link Long}.
   *
   * @throws IllegalArgumentException for a type that a row does not hold
   */
  public void set(@Nullable Object... newValues) {
    resize(newValues.length);
    for (int i = 0; i < newValues.length; i++) {
      Object value = newValues[i];
      values[i] = value instanceof Integer ? Long.valueOf((Integer) value) : value;
      var unused = RowValues.tagOf(values[i]); // Refuses any other class.
    }
  }

  /** The number of values. */
  public int size() {
    return values.length;
  }

  /** A value, or null for SQL's NULL. */
  public @Nullable Object get(int index) {
    return QuotedText.unwrap(values[index]);
  }

  /**
   * A value as text that {@link DBColumn#parse} reads back, or null for SQL's NULL. Binary values
   * are {@code \x} and then hex digits. Text from SQLite that would be read back as a number or as
   * bytes is in single quotes.
   */
  public @Nullable String getText(int index) {
    Object value = values[index];
    return value == null ? null : ValueKind.print(value);
  }

  @Override
  public void readFields(ResultSet row) throws SQLException {
    read(gettersFor(row), row);
  }

  /** A new row with the values that {@code row} is at. This one only remembers how to read them. */
  DBRow readNew(ResultSet row) throws SQLException {
    DBRow next = new DBRow();
    next.read(gettersFor(row), row);
    return next;
  }

  private void read(ValueKind.Getter[] columns, ResultSet row) throws SQLException {
    resize(columns.length);
    for (int i = 0; i < columns.length; i++) {
      Object value = columns[i].get(row, i + 1);
      // A getter of a primitive gives 0 for NULL.
      values[i] = value instanceof String || !row.wasNull() ? value : null;
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    resize(WritableUtils.readVInt(in));
    for (int i = 0; i < values.length; i++) {
      values[i] = RowValues.read(in);
    }
  }

  @Override
  public void write(PreparedStatement statement) throws SQLException {
    Binder binder =
        statement instanceof RecordedStatement
            ? null
            : new Binder(Database.of(statement.getConnection()), statement);
    for (int i = 0; i < values.length; i++) {
      Object value = get(i);
      if (value != null && !(value instanceof String)) {
        statement.setObject(i + 1, value);
      } else if (binder != null) {
        binder.bindText(i + 1, (String) value);
      } else if (value == null) {
        statement.setNull(i + 1, Types.NULL);
      } else {
        ((RecordedStatement) statement).setLiteral(i + 1, (String) value);
      }
    }
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVInt(out, values.length);
    for (Object value : values) {
      RowValues.write(out, value);
    }
  }

  private ValueKind.Getter[] gettersFor(ResultSet results) throws SQLException {
    if (results != described || getters == null) {
      Dialect dialect = Dialect.of(results.getStatement().getConnection());
      List<ValueKind.Getter> chosen = new ArrayList<>();
      for (ResultColumn column : ResultColumn.of(results.getMetaData())) {
        chosen.add(dialect.getter(column));
      }
      getters = chosen.toArray(new ValueKind.Getter[0]);
      described = results;
    }
    return getters;
  }

  private void resize(int size) {
    if (values.length != size) {
      values = new Object[size];
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DBRow && Arrays.deepEquals(values, ((DBRow) other).values);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values);
  }

  /** The values with tabs between them, for people to read: nothing is escaped. */
  @Override
  public String toString() {
    return IntStream.range(0, values.length)
        .mapToObj(index -> Objects.toString(getText(index), "NULL"))
        .collect(joining("\t"));
  }
}
