package dev.formwork.csv;

import dev.formwork.core.internal.text.NewlineFramer;
import java.util.ArrayList;
import java.util.List;

/** The first rows of a file, but for blank lines, as they read in one dialect. */
final class Sample {
  private static final int MOST_ROWS = 50;

  /** A row's place in the file's head. */
  static final class Row {
    final int start;
    final int end;
    final int width;

    /** Whether text follows a closing quote, or a quote never closes. */
    final boolean malformed;

    Row(int start, int end, int width, boolean malformed) {
      this.start = start;
      this.end = end;
      this.width = width;
      this.malformed = malformed;
    }
  }

  final Dialect dialect;
  final List<Row> rows = new ArrayList<>();

  /** Reads the whole rows in {@code bytes} from {@code from} on. */
  Sample(Dialect dialect, byte[] bytes, int from, boolean atEnd) {
    this.dialect = dialect;
    RowScanner row = new RowScanner(dialect);
    int limit = NewlineFramer.decidedTo(bytes, from, bytes.length, atEnd);
    for (int start = from; start < limit && rows.size() < MOST_ROWS; row.startRow()) {
      int end = row.endOfRow(bytes, start, limit);
      if (end < 0) {
        if (atEnd) {
          boolean malformed = row.hasTextAfterQuote() || row.isInQuotes();
          rows.add(new Row(start, limit, (int) row.fields(), malformed));
        }
        return;
      }
      if (end > start) {
        rows.add(new Row(start, end, (int) row.fields(), row.hasTextAfterQuote()));
      }
      start = NewlineFramer.after(bytes, end, bytes.length);
    }
  }

  Row first() {
    return rows.get(0);
  }

  /**
   * How well the separator fits: 0 if it divides no rows, and 4 if it divides all of them alike.
   */
  int fit() {
    int alike = first().width > 1 ? rowsOf(first().width) : 0;
    if (alike == rows.size()) {
      return 4;
    }
    if (2 * alike > rows.size()) {
      return 3;
    }
    if (width() > first().width) {
      return 2;
    }
    return first().width > 1 ? 1 : 0;
  }

  /** The number of columns: that of the first row, unless that looks like a title. */
  int width() {
    int first = first().width;
    // A title may have a footer of one field to match, but hardly one of more.
    if (first == 1 || rowsOf(first) <= 1) {
      for (Row row : rows) {
        if (row.width > first && rowsOf(row.width) >= Math.max(2, (rows.size() + 1) / 2)) {
          return row.width;
        }
      }
    }
    return first;
  }

  private int rowsOf(int width) {
    return (int) rows.stream().filter(row -> row.width == width && !row.malformed).count();
  }
}
