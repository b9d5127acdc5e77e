/** How an engine declares the settings that jobfit models. */
package io.jobfit.core.settings;
