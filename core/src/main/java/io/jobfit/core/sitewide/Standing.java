package io.jobfit.core.sitewide;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one side of a family or script would fare on each rung of its cluster's ladder.
 *
 * @param exemption what it sets if it cannot take a rung, as yet without the reason
 * @param heldMbSeconds what its tasks have held in containers whose size it still inherits
 */
public record Standing(Exemption exemption, long heldMbSeconds, List<Rung> rungs)
    implements Serializable {

  /**
   * The outcome on one rung.
   *
   * @param reached whether it inherits any of the rung's values
   * @param objection why it cannot take them; null if it can
   */
  public record Rung(boolean reached, long savedMbSeconds, @Nullable String objection)
      implements Serializable {}

  public Standing {
    rungs = List.copyOf(rungs);
  }

  public String cluster() {
    return exemption.cluster();
  }

  public String side() {
    return exemption.side();
  }

  /** Empty if it needs none on that rung. */
  public Optional<Exemption> exemptionOn(int rung) {
    return Optional.ofNullable(rungs.get(rung).objection()).map(exemption::because);
  }
}
