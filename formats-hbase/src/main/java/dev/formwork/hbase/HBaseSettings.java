package dev.formwork.hbase;

import dev.formwork.core.internal.settings.Setting;
import java.util.Optional;

/** The settings under {@code formwork.hbase.}. */
final class HBaseSettings {
  static final Setting<Optional<String>> TABLE = Setting.text(HBaseOutputFormat.TABLE).optional();
  static final Setting<Optional<String>> FAMILY = Setting.text(HBaseOutputFormat.FAMILY).optional();
  static final Setting<Optional<String>> ROW_KEY =
      Setting.text(HBaseOutputFormat.ROW_KEY).optional();
  static final Setting<Optional<String>> FIELDS = Setting.text(HBaseOutputFormat.FIELDS).optional();

  private HBaseSettings() {}
}
