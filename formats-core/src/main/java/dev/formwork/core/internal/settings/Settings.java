package dev.formwork.core.internal.settings;

import dev.formwork.core.BadRecords;
import dev.formwork.core.CombiningInputFormat;
import dev.formwork.core.InputSettings;
import dev.formwork.core.OutputMode;
import dev.formwork.core.OutputSettings;
import dev.formwork.core.RecordInputFormat;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The settings of the shared stages. Other modules name theirs with {@link SettingsIn}. */
public final class Settings {
  /** The value of {@link #ENCODING} under which bytes pass unchecked. */
  public static final String BINARY = "binary";

  /** A record and the bytes around it must fit in one array. */
  private static final long LARGEST_RECORD = 2000L << 20;

  public static final Setting<String> INPUT_FORMAT = Setting.text(RecordInputFormat.FORMAT);

  public static final Setting<Optional<String>> COMBINED_FORMAT =
      Setting.text(CombiningInputFormat.FORMAT).optional();

  public static final Setting<BadRecords> BAD_RECORDS =
      Setting.choice(InputSettings.BAD_RECORDS, BadRecords.FAIL);

  public static final Setting<Optional<Path>> REJECTS_DIR =
      Setting.optional(InputSettings.REJECTS_DIR, "the path of a directory", Path::new);

  public static final Setting<Integer> MAX_RECORD_BYTES =
      Setting.of(
          InputSettings.MAX_RECORD_BYTES,
          128 << 20,
          "a size from 1 to 2000m, such as 64m",
          text -> (int) Setting.parseSize(text, LARGEST_RECORD));

  public static final Setting<Boolean> DECODE_WHOLE_FILES =
      Setting.flag("formwork.input.decode-whole-files", false);

  /** A charset's canonical name, or {@link #BINARY}. */
  public static final Setting<String> ENCODING =
      Setting.of(
          "formwork.text.encoding",
          "UTF-8",
          "a Java charset (UTF-8, windows-1252, GBK, Shift_JIS) or binary",
          text -> text.equalsIgnoreCase(BINARY) ? BINARY : Charset.forName(text).name());

  public static final Setting<String> INPUT_ENCODING =
      ENCODING.narrowedTo("formwork.text.input.encoding");

  public static final Setting<String> OUTPUT_ENCODING =
      ENCODING.narrowedTo("formwork.text.output.encoding");

  public static final Setting<Integer> HEADER_LINES =
      Setting.count("formwork.text.header-lines", 0, 0);

  public static final Setting<OutputMode> OUTPUT_MODE =
      Setting.choice(OutputSettings.MODE, OutputMode.FAIL);

  public static final Setting<Boolean> SPLITTABLE = Setting.flag(OutputSettings.SPLITTABLE, false);

  public static final Setting<Integer> MAX_OPEN_FILES =
      Setting.count(OutputSettings.MAX_OPEN_FILES, 64, 1);

  public static final Setting<Optional<Long>> MAX_FILE_BYTES =
      Setting.size(OutputSettings.MAX_FILE_BYTES, 0, Long.MAX_VALUE, "a size such as 64m or 1g")
          .optional();

  private Settings() {}
}
