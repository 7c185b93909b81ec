package dev.formwork.db.internal.write;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.Trait;
import dev.formwork.db.internal.value.Binder;
import dev.formwork.db.internal.value.Parameter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.function.UnaryOperator;

/**
 * Sends rows in statements of many rows each, and what is left over in statements of one. As a
 * {@link Destination} it writes straight to the user's table.
 */
public final class InsertBatch implements RowBatch, Destination {
  /** The most parameters in a statement that PostgreSQL's and MariaDB's drivers all take. */
  private static final int MOST_PARAMETERS = Short.MAX_VALUE;

  private static final int ROWS_PER_INSERT = 128;

  /** The error code with which HSQLDB's driver refuses an empty batch. */
  private static final int NOT_IN_BATCH_MODE = -1256;

  private final PreparedStatement single;
  private final PreparedStatement multiple;
  private final Binder ofSingle;
  private final Binder ofMultiple;
  private final int width;
  private final long limit;

  /** The values of the rows that do not yet fill {@link #multiple}. */
  private final Parameter[] group;

  private int grouped;
  private boolean grouping = true;
  private boolean singleHasRows;
  private boolean multipleHasRows;
  private boolean lastGoesAlone;
  private boolean statementShared;
  private long weight;

  /**
   * A batch of inserts of {@code width} values each.
   *
   * @param insert gives the statement for a VALUES clause
   * @param limit the memory at which the batch is full
   */
  public InsertBatch(Dialect dialect, UnaryOperator<String> insert, int width, long limit)
      throws SQLException {
    int wanted = dialect.has(Trait.MULTI_ROW_INSERT) ? ROWS_PER_INSERT : 1;
    int rows = Math.max(1, Math.min(wanted, MOST_PARAMETERS / width));
    Connection connection = dialect.connection;
    this.single = connection.prepareStatement(insert.apply(values(1, width)));
    this.multiple =
        rows == 1 ? single : connection.prepareStatement(insert.apply(values(rows, width)));
    this.ofSingle = new Binder(dialect.database, single);
    this.ofMultiple = new Binder(dialect.database, multiple);
    this.width = width;
    this.limit = limit;
    this.group = Parameter.row(rows * width);
  }

  /** A batch for any statement of one row. */
  InsertBatch(Dialect dialect, PreparedStatement statement, int width, long limit) {
    this.single = statement;
    this.multiple = statement;
    this.ofSingle = new Binder(dialect.database, single);
    this.ofMultiple = ofSingle;
    this.width = width;
    this.limit = limit;
    this.group = Parameter.row(width);
  }

  /** {@code VALUES (?, ?), (?, ?)} for two rows of two values. */
  public static String values(int rows, int width) {
    String row = "(?" + ", ?".repeat(width - 1) + ")";
    return "VALUES " + String.join(", ", Collections.nCopies(rows, row));
  }

  public long limit() {
    return limit;
  }

  @Override
  public int fields() {
    return width;
  }

  @Override
  public PreparedStatement statement() {
    statementShared = true;
    return single;
  }

  @Override
  public void write(Parameter[] row) throws SQLException {
    if (add(row)) {
      send();
    }
  }

  @Override
  public boolean add(Parameter[] row) throws SQLException {
    for (Parameter parameter : row) {
      weight += parameter.weight();
      // The driver must see such a value now. To keep their order, the next rows go singly too.
      grouping &= parameter.isStable();
      group[grouped++].copy(parameter);
    }
    // A row that overfills the batch, or that a batch would change, is sent on its own.
    lastGoesAlone = weight >= limit || !ofSingle.survivesBatch(row);
    if (lastGoesAlone) {
      return true;
    }
    if (!grouping) {
      addSingly(grouped);
      grouped = 0;
    } else if (grouped == group.length) {
      bind(multiple, 0, grouped);
      multiple.addBatch();
      multipleHasRows = true;
      grouped = 0;
    }
    return false;
  }

  @Override
  public void send() throws SQLException {
    int last = lastGoesAlone ? grouped - width : grouped;
    addSingly(last);
    // Some drivers refuse an empty batch.
    if (multipleHasRows && multiple != single) {
      multiple.executeBatch();
    }
    if (singleHasRows || (multipleHasRows && multiple == single)) {
      single.executeBatch();
    }
    if (last < grouped) {
      bind(single, last, width);
      single.executeUpdate();
    }
    lastGoesAlone = false;
    grouped = 0;
    grouping = true;
    singleHasRows = false;
    multipleHasRows = false;
    weight = 0;
  }

  void close() throws SQLException {
    single.close();
    multiple.close();
  }

  /** Also sends what a subclass added to {@link #statement}, which may be nothing. */
  @Override
  public void finish() throws SQLException {
    send();
    try {
      if (statementShared) {
        single.executeBatch();
      }
    } catch (SQLException e) {
      if (e.getErrorCode() != NOT_IN_BATCH_MODE) {
        throw e;
      }
    }
  }

  /** Runs the statement for one row at once, and returns how many rows it changed. */
  int executeNow(Parameter[] row) throws SQLException {
    for (int i = 0; i < width; i++) {
      group[i].copy(row[i]);
    }
    bind(single, 0, width);
    return single.executeUpdate();
  }

  private void addSingly(int end) throws SQLException {
    for (int first = 0; first < end; first += width) {
      bind(single, first, width);
      single.addBatch();
      singleHasRows = true;
    }
  }

  private void bind(PreparedStatement statement, int first, int count) throws SQLException {
    Binder binder = statement == single ? ofSingle : ofMultiple;
    for (int i = 0; i < count; i++) {
      Parameter parameter = group[first + i];
      binder.bind(i + 1, parameter);
      parameter.unset();
    }
  }
}
