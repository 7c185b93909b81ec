package dev.formwork.db.internal.write;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.value.Parameter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that update the user's table directly. In an upsert, for a database with no statement for
 * that, a row that matched none is then inserted.
 */
final class UpdatedRows implements Destination {
  private final InsertBatch update;
  private final @Nullable InsertBatch insert;

  /** For each parameter of the UPDATE, its field in a row. */
  private final int[] fields;

  private final Parameter[] reordered;

  UpdatedRows(Dialect dialect, Target target, long limit) throws SQLException {
    Connection connection = dialect.connection;
    int width = target.columns().size();
    this.fields =
        Stream.concat(target.nonKeys().stream(), target.keys.stream())
            .mapToInt(target.columns()::indexOf)
            .toArray();
    this.reordered = Parameter.row(width);
    this.update =
        new InsertBatch(dialect, connection.prepareStatement(target.updateOne()), width, limit);
    this.insert =
        target.mode == WriteMode.UPSERT
            ? new InsertBatch(dialect, target::insert, width, limit)
            : null;
  }

  @Override
  public int fields() {
    return fields.length;
  }

  @Override
  public void write(Parameter[] row) throws SQLException {
    for (int i = 0; i < fields.length; i++) {
      reordered[i] = row[fields[i]];
    }
    if (insert == null) {
      update.write(reordered);
    } else if (update.executeNow(reordered) == 0) {
      insert.executeNow(row);
    }
  }

  @Override
  public void finish() throws SQLException {
    update.send();
  }
}
