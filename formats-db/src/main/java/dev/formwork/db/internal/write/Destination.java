package dev.formwork.db.internal.write;

import dev.formwork.db.internal.value.Parameter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Where a {@link RowWriter} puts rows. */
public interface Destination {
  /** How many values a record sets. */
  int fields();

  /** How many places {@link #write} needs after those. */
  default int addedFields() {
    return 0;
  }

  /** The statement for one row, if rows go straight to the user's table. */
  default @Nullable PreparedStatement statement() {
    return null;
  }

  /** Takes a row. By default it is dropped. */
  default void write(Parameter[] row) throws SQLException {}

  /** Does all that must come before the last commit. */
  default void finish() throws SQLException {}
}
