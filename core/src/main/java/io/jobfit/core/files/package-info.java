/** Log files, and what reading them gives. */
package io.jobfit.core.files;
