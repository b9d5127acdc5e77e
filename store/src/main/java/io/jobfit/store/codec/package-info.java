/**
 * The bytes of every stored value. A later release must read what an earlier one wrote: to change a
 * layout, raise its version and branch on {@code Decoder.version()}. Constants of enums are stored
 * by name, so they may be added and reordered, but not renamed. Nothing here loads Spark or HBase.
 */
package io.jobfit.store.codec;
