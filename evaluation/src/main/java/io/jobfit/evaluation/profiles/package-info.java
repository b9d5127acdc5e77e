/** How far profiles from history alone lie from measured ones. */
package io.jobfit.evaluation.profiles;
