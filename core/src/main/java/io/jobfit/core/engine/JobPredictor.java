package io.jobfit.core.engine;

import io.jobfit.core.whatif.WhatIf;
import io.jobfit.core.whatif.WhatIfAnswer;
import java.util.List;

/** Answers what-ifs about one family, from one baseline. */
public interface JobPredictor {
  /** A what-if that the job could run under. */
  interface Scenario {
    /** What the question has that is ignored or assumed, a sentence each. */
    List<String> warnings();

    /** The job's notes, and those on this scenario. */
    List<String> notes();

    WhatIfAnswer predict();

    /** The job, or its whole script, to be tuned for this scenario. */
    FittedJob<?> forTuning();
  }

  /** What the reader of any answer about the job as it ran should know about its assumptions. */
  List<String> notes();

  /** With the baseline's own settings, input and cluster. */
  WhatIfAnswer asItRan();

  /**
   * Puts a question into the engine's terms.
   *
   * @throws BadInputException if the job cannot run so
   */
  Scenario scenario(WhatIf question);
}
