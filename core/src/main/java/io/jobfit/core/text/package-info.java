/** Text that people write and read: YAML files, near misses, and quantities. */
package io.jobfit.core.text;
