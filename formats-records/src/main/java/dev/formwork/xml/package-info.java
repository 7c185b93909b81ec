/** XML files, read element by element. */
@NullMarked
@SettingsIn(XmlFormat.class)
package dev.formwork.xml;

import org.jspecify.annotations.NullMarked;
import dev.formwork.xml.internal.XmlFormat;
import dev.formwork.core.internal.settings.SettingsIn;
