package dev.formwork.cli;

import static dev.formwork.cli.WrongUsage.checkUsage;
import static dev.formwork.cli.internal.print.Messages.count;
import static java.util.Objects.requireNonNull;

import dev.formwork.cli.internal.job.JobRunner;
import dev.formwork.cli.internal.job.NewOutput;
import dev.formwork.cli.internal.print.Console;
import dev.formwork.cli.internal.rows.ImportColumns;
import dev.formwork.cli.internal.rows.ImportNotes;
import dev.formwork.cli.internal.rows.JsonRows;
import dev.formwork.cli.internal.rows.RowFormat;
import dev.formwork.cli.internal.rows.RowFormat.Kind;
import dev.formwork.cli.internal.rows.RowToFields;
import dev.formwork.cli.internal.rows.RowToLine;
import dev.formwork.core.OutputMode;
import dev.formwork.core.internal.settings.Verbatim;
import dev.formwork.core.internal.text.TypedText;
import dev.formwork.csv.CsvOutputFormat;
import dev.formwork.db.DBConfiguration;
import dev.formwork.db.DBInputFormat;
import dev.formwork.db.DBRow;
import dev.formwork.db.DBSnapshot;
import dev.formwork.db.internal.plan.SplitPlanner;
import dev.formwork.text.TextOutputFormat;
import dev.formwork.text.TextSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies rows from a database to files. */
@Command(
    name = "import",
    description = "Copy a table or query to files of TSV, CSV or JSON, as a job.")
final class ImportCommand extends Subcommand {
  @Mixin final DatabaseOptions database = new DatabaseOptions();
  @Mixin final CodecOptions compression = new CodecOptions();
  @Mixin final RowFormatOptions rows = new RowFormatOptions();
  @Mixin final ModeOption mode = new ModeOption();

  @Option(names = "--table", paramLabel = "NAME", description = "The table to read.")
  @Nullable String table;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description = "The table's columns to read. Default: all.")
  List<String> columns = new ArrayList<>();

  @Option(names = "--where", paramLabel = "SQL", description = "What the table's rows must meet.")
  @Nullable String conditions;

  @Option(names = "--query", paramLabel = "SQL", description = "A query, in place of a table.")
  @Nullable String query;

  @Option(
      names = "--split-by",
      paramLabel = "COLUMN",
      description = "The column that divides the work. Default: the table's primary key.")
  @Nullable String splitColumn;

  @Option(
      names = "--splits",
      paramLabel = "COUNT",
      description = "How many tasks read. Default: 1 where they cannot share a snapshot.")
  @Nullable Integer splits;

  @Parameters(paramLabel = "OUTPUT", description = "A folder that does not exist, but see --mode.")
  Path output;

  @Override
  int run(Job job, Console console) throws Exception {
    checkUsage((table == null) != (query == null), "Give either --table or --query");
    checkUsage(splits == null || splits > 0, "--splits must be 1 or more");
    if (table != null) {
      DBInputFormat.setInput(
          job, DBRow.class, table, conditions, null, columns.toArray(String[]::new));
    } else {
      checkUsage(conditions == null && columns.isEmpty(), "--where and --columns need --table");
      DBInputFormat.setInput(job, DBRow.class, requireNonNull(query), null);
    }
    if (splitColumn != null) {
      DBInputFormat.setSplitColumn(job, splitColumn);
    }
    if (splits != null) {
      DBInputFormat.setSplits(job, splits);
    }
    Configuration conf = job.getConfiguration();
    RowFormat format = rowFormat(conf);
    boolean appends = mode.applyTo(conf) == OutputMode.APPEND;
    NewOutput.setByMode(job, output);
    database.applyTo(job, formwork.environment);
    compression.applyTo(job);
    conf.setIfUnset(DBConfiguration.TIME_ZONE_PROPERTY, "UTC");
    job.setNumReduceTasks(0);
    ImportNotes notes = new ImportNotes(conf, output, setFormat(job, format), format);
    if (appends) {
      notes.checkSameAsEarlier();
    }
    copy(job, notes, console);
    return ExitCodes.OK;
  }

  private RowFormat rowFormat(Configuration conf) {
    RowFormat format = rows.over(new RowFormat(Kind.TSV, ",", "", true));
    if (format.kind == Kind.TSV) {
      checkTextSettings(conf);
    }
    for (String key :
        List.of(CsvOutputFormat.SEPARATOR, CsvOutputFormat.NULL_TEXT, CsvOutputFormat.COLUMNS)) {
      checkUsage(
          conf.get(key) == null, "import has --separator, --null and --columns. Leave out " + key);
    }
    return format;
  }

  /** Chooses the mapper and the output format, and returns the names of the columns. */
  private static List<String> setFormat(Job job, RowFormat format) throws IOException {
    Configuration conf = job.getConfiguration();
    DBInputFormat<DBRow> input = new DBInputFormat<>();
    input.setConf(conf);
    List<String> names = input.getColumnNames();
    if (format.kind == Kind.TSV) {
      TextSettings.setOutputEscape(conf, false); // The mapper escapes each field.
      job.setMapperClass(RowToLine.class);
      job.setOutputFormatClass(TextOutputFormat.class);
      return names;
    }
    ImportColumns.set(conf, names, input.getColumnTypes());
    if (format.kind == Kind.JSON) {
      job.setMapperClass(RowToFields.class);
      job.setOutputFormatClass(JsonRows.class);
      return names;
    }
    job.setMapperClass(RowToFields.AsText.class);
    job.setOutputFormatClass(CsvOutputFormat.class);
    conf.set(CsvOutputFormat.SEPARATOR, format.separator);
    CsvOutputFormat.setNullText(conf, format.nullText);
    if (format.header) {
      CsvOutputFormat.setColumns(conf, names.toArray(String[]::new));
    }
    return names;
  }

  private void copy(Job job, ImportNotes notes, Console console) throws Exception {
    Configuration conf = job.getConfiguration();
    boolean askedForSplits = conf.get(DBInputFormat.SPLITS) != null || splitColumn != null;
    Counters counters;
    try (DBSnapshot snapshot = DBSnapshot.take(conf)) {
      snapshot.getWarning().ifPresent(console::note);
      counters = JobRunner.run(job, console);
    }
    notes.write();
    String whyOneSplit = Verbatim.get(conf, SplitPlanner.WHY_ONE_SPLIT);
    if (askedForSplits && whyOneSplit != null) {
      console.note(whyOneSplit.replace(DBInputFormat.SPLIT_COLUMN, "--split-by"));
    }
    long imported = counters.findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue();
    console.note("Imported " + count(imported, "row") + ".");
  }

  /** TSV has one form, which export reads. A setting that asks for another is refused. */
  private void checkTextSettings(Configuration conf) {
    checkUsage(
        TypedText.isTab(conf, TextOutputFormat.SEPARATOR),
        "An import has tabs between its fields, unless it is --format csv. Leave out "
            + TextOutputFormat.SEPARATOR);
    String escape =
        conf.get(TextSettings.OUTPUT_ESCAPE) != null
            ? TextSettings.OUTPUT_ESCAPE
            : TextSettings.ESCAPE;
    checkUsage(
        conf.getBoolean(escape, true),
        "An import is always escaped, so that tabs, line ends and NULL survive. Leave out "
            + escape);
  }
}
