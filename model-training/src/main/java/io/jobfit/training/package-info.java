/** The step that trains the learned matchers, and keeps a new version only if it is no worse. */
package io.jobfit.training;
