/**
 * The binary encoding of stored values. To change a layout, raise its version and branch on {@code
 * Decoder.version()}. Enum constants are stored by name, so they may be added and reordered, but
 * not renamed.
 */
package io.jobfit.core.codec;
