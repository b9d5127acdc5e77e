/** The stored layouts of what all engines share. Nothing here loads Spark or HBase. */
package io.jobfit.store.codec;
