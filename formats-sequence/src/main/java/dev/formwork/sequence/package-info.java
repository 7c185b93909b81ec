/** SequenceFile and MapFile formats. */
@NullMarked
@SettingsIn(MetadataSetting.class)
package dev.formwork.sequence;

import org.jspecify.annotations.NullMarked;
import dev.formwork.core.internal.settings.SettingsIn;
