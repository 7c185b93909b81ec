package dev.formwork.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.formwork.core.internal.settings.Setting;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** The entries that a job adds to the headers of its files, kept in one setting. */
final class MetadataSetting {
  /** URL-encoded, so that names and values survive a configuration's trimming and expansion. */
  private static final Setting<String> METADATA =
      Setting.of(
          SequenceFileOutputFormat.METADATA,
          "",
          "URL-encoded pairs, such as source=crm&day=2030-01-31",
          text -> print(parse(text)));

  private MetadataSetting() {}

  static Map<String, String> metadata(Configuration conf) {
    return parse(METADATA.get(conf));
  }

  static void putMetadata(Configuration conf, String name, String value) {
    Map<String, String> metadata = metadata(conf);
    metadata.put(name, value);
    METADATA.set(conf, print(metadata));
  }

  private static Map<String, String> parse(String text) {
    Map<String, String> metadata = new TreeMap<>();
    Splitter.on('&')
        .omitEmptyStrings()
        .withKeyValueSeparator('=')
        .split(text)
        .forEach(
            (name, value) ->
                metadata.put(URLDecoder.decode(name, UTF_8), URLDecoder.decode(value, UTF_8)));
    return metadata;
  }

  private static String print(Map<String, String> metadata) {
    return metadata.entrySet().stream()
        .map(
            e ->
                URLEncoder.encode(e.getKey(), UTF_8) + "=" + URLEncoder.encode(e.getValue(), UTF_8))
        .collect(joining("&"));
  }
}
