package io.jobfit.core.sitewide;

import io.jobfit.core.codec.Encoder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** What some runs have inherited from their site file, and how long their tasks ran with it. */
public interface InheritedSettings extends Serializable {
  /** With those of other runs of the same engine. The result must not depend on the order. */
  InheritedSettings merge(InheritedSettings other);

  /** The values alone, for runs that do not count toward a day's saving. */
  InheritedSettings withoutUsage();

  /**
   * What the site file would get by the candidate that each {@link CandidateImpact} has at this
   * position.
   */
  List<SiteAdvice.SettingChange> candidate(String taskType, int position);

  /** The site file's values, as a text that is equal whenever the candidates are. */
  String fingerprint();

  /** {@link io.jobfit.core.engine.SiteDefaults#readInherited} is its mirror. */
  void write(Encoder out) throws IOException;
}
