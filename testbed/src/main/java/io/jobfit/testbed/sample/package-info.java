/** The recurring jobs behind the sample history, their generated input, and their recorder. */
package io.jobfit.testbed.sample;
