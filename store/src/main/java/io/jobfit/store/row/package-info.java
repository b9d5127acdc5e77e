/** What the store keeps beside the model's own values. Plain Java, without Spark or HBase. */
package io.jobfit.store.row;
