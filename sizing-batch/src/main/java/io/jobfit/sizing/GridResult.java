package io.jobfit.sizing;

import io.jobfit.core.Problems;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.store.row.ValueOrProblem;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * What was made of a grid.
 *
 * @param points over all families
 * @param impossible the points that have a reason in place of a time
 * @param unmatched a sentence for each of its jobs that names nothing
 */
public record GridResult(
    long families, long points, long impossible, Problems problems, List<String> unmatched)
    implements Serializable {

  static final GridResult NONE = new GridResult(0, 0, 0, Problems.NONE, List.of());

  static GridResult of(ValueOrProblem<List<FamilyGrid>> unit) {
    List<FamilyGrid> families = Objects.requireNonNullElse(unit.value(), List.of());
    List<FamilyGrid.Cell> cells =
        families.stream().flatMap(family -> family.cells().stream()).toList();
    return new GridResult(
        families.size(),
        cells.size(),
        cells.stream().filter(cell -> cell.answer() == null).count(),
        unit.problems(),
        List.of());
  }

  GridResult plus(GridResult other) {
    return new GridResult(
        families + other.families,
        points + other.points,
        impossible + other.impossible,
        problems.plus(other.problems),
        List.of());
  }

  GridResult with(List<String> names) {
    return new GridResult(families, points, impossible, problems, names);
  }
}
