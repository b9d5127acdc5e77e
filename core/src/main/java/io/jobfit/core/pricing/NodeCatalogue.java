package io.jobfit.core.pricing;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.Ec2Names;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.text.CsvColumn;
import io.jobfit.core.text.CsvFile;
import io.jobfit.core.text.CsvRow;
import io.jobfit.core.text.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The node types to choose from.
 *
 * @param source where their prices come from, as an answer says it
 */
public record NodeCatalogue(String source, List<NodeType> types) implements Serializable {
  private static final int MOST_NAMED = 8;
  private static final List<CsvColumn> COLUMNS =
      List.of(
          CsvColumn.text("instance", "node_type"),
          CsvColumn.number("vcpus", "vcores"),
          CsvColumn.number("ram_gib"),
          CsvColumn.number("usd_per_hour"),
          CsvColumn.number("yarn_memory_mb", "emr_yarn_memory_mb")
              .optional()
              .resembling("yarn(_mem)?_[mg]i?b"),
          CsvColumn.number("cores").optional().resembling("(physical|cpu|num)_cores"),
          CsvColumn.number("speed", "specint_single_thread").optional(),
          CsvColumn.number("net_gbitps").optional().resembling("network_[gm]b.*"),
          CsvColumn.number("ebs_gbitps").optional(),
          CsvColumn.number("map_slots").optional(),
          CsvColumn.number("reduce_slots").optional(),
          CsvColumn.number("task_heap_mb").optional(),
          CsvColumn.text("is_current").optional(),
          CsvColumn.text("emr_supported").optional());

  /** What a spreadsheet calls a row that sums up the others. */
  private static final Pattern SUMMARY =
      Pattern.compile(
          "\\b((sub)?totals?|sum|average|avg|mean)\\b|^(all|overall|median|min|max)(imum)?\\W*$");

  public NodeCatalogue {
    types = List.copyOf(types);
  }

  /** The one that comes with jobfit. */
  public static NodeCatalogue builtIn() {
    try (InputStream in = NodeCatalogue.class.getResourceAsStream("node-types.csv")) {
      return new NodeCatalogue(
          "jobfit's catalogue (us-east-1, July 2026; 2011 for m1 and c1)",
          read("node-types.csv", Objects.requireNonNull(in)).types());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static NodeCatalogue read(String file, InputStream in) throws IOException {
    Map<String, NodeType> types = new LinkedHashMap<>();
    List<CsvRow> rows = CsvFile.read(file, in, COLUMNS);
    for (CsvRow row : rows) {
      if (SUMMARY.matcher(row.text("instance").toLowerCase(Locale.ROOT)).find()) {
        throw summaryRow(row);
      }
      NodeType type = type(row);
      if (types.size() == rows.size() - 1 && isSumOf(type, types.values())) {
        throw summaryRow(row);
      }
      if (types.put(type.name(), type) != null) {
        throw row.error(type.name() + " is listed twice. Keep one row.");
      }
    }
    return new NodeCatalogue(file, withSiblingsSpeeds(types.values()));
  }

  /** A total in any language. A real type that is twice another has a digit in its name. */
  private static boolean isSumOf(NodeType last, Collection<NodeType> others) {
    return others.size() > 1
        && last.name().chars().noneMatch(Character::isDigit)
        && last.vcpus() == others.stream().mapToInt(NodeType::vcpus).sum()
        && Math.abs(last.ramGib() - others.stream().mapToDouble(NodeType::ramGib).sum()) < 0.01;
  }

  private static BadInputException summaryRow(CsvRow row) {
    return row.error(
        "\"%s\" looks like a row of totals, not a node type. Remove it, or give it a name such as type1."
            .formatted(row.text("instance")));
  }

  private static NodeType type(CsvRow row) {
    double ramGib = row.number("ram_gib", 0.1, 100_000);
    int yarnMb = row.wholeNumberIfAny("yarn_memory_mb", 100_000_000);
    return new NodeType(
        row.text("instance").toLowerCase(Locale.ROOT),
        row.wholeNumber("vcpus", 1, 10_000),
        row.wholeNumberIfAny("cores", 10_000),
        ramGib,
        // Published tables give a few types more than they have.
        yarnMb <= 1024 * ramGib ? yarnMb : 0,
        row.numberIfAny("speed", 1e6),
        row.numberIfAny("net_gbitps", 1e5),
        row.numberIfAny("ebs_gbitps", 1e5),
        new NodeType.CatalogueSlots(
            row.wholeNumberIfAny("map_slots", 10_000),
            row.wholeNumberIfAny("reduce_slots", 10_000),
            row.wholeNumberIfAny("task_heap_mb", 10_000_000)),
        row.numberIfAny("usd_per_hour", 1e5),
        row.flag("is_current", true) && row.flag("emr_supported", true));
  }

  /** EC2's m, c and r types of one generation and maker have like processors. */
  private static List<NodeType> withSiblingsSpeeds(Collection<NodeType> types) {
    Map<String, Double> speeds = new HashMap<>();
    for (NodeType type : types) {
      if (type.speed() > 0) {
        speeds.putIfAbsent(type.family(), type.speed());
        speeds.putIfAbsent(processor(type), type.speed());
      }
    }
    List<NodeType> filled = new ArrayList<>();
    for (NodeType type : types) {
      double near = speeds.getOrDefault(type.family(), speeds.getOrDefault(processor(type), 0.0));
      filled.add(type.speed() > 0 ? type : type.withSpeed(near));
    }
    return filled;
  }

  private static String processor(NodeType type) {
    return type.family().replaceFirst("^[mcr](\\d+[agi]?).*", "*$1");
  }

  public Optional<NodeType> find(String name) {
    return types.stream().filter(type -> type.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Those that a name or pattern means. A lone {@code *} means the types that are on offer. */
  public List<NodeType> matching(String glob) {
    Patterns pattern = new Patterns(List.of(glob.toLowerCase(Locale.ROOT)));
    return types.stream()
        .filter(type -> glob.equals("*") ? type.offered() : pattern.match(type.name()))
        .toList();
  }

  /** Whether a name is a likely typo of a type's, and is no other type of EC2. */
  public boolean isMistyped(String name) {
    return !Ec2Names.isWellFormed(name)
        && find(name).isEmpty()
        && Spelling.nearest(name, types.stream().map(NodeType::name).toList()).isPresent();
  }

  /** What to say of a name that means no type. */
  public String unknown(String name) {
    List<String> names = types.stream().map(NodeType::name).toList();
    String first = names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
    String rest = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
    String hint =
        Spelling.nearest(name, names)
            .map(meant -> "Did you mean " + meant + "?")
            .orElse("The catalogue has " + first + rest + ". Give another with --catalogue.");
    return "unknown node type \"%s\". %s".formatted(name, hint);
  }
}
