package io.jobfit.core.text;

import io.jobfit.core.BadInputException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A value in a YAML file that knows its line, so that every error can name it. The file is only
 * parsed into nodes: no object is ever built from a tag.
 */
public final class YamlValue {
  private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)");
  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");

  private final String file;
  private final String name;
  private final int line;
  private final @Nullable Node node;

  private YamlValue(String file, String name, int line, @Nullable Node node) {
    this.file = file;
    this.name = name;
    this.line = line;
    this.node = node == null || node.getTag().equals(Tag.NULL) ? null : node;
  }

  public static YamlValue read(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      return read(path.toString(), in);
    } catch (NoSuchFileException e) {
      throw new BadInputException(path + ": no such file.", e);
    } catch (IOException e) {
      throw new BadInputException(path + ": cannot be read: " + e.getMessage() + ".", e);
    }
  }

  public static YamlValue read(String path, InputStream in) {
    try {
      LoaderOptions options = new LoaderOptions();
      ParserImpl parser =
          new ParserImpl(new StreamReader(plainSpaces(new UnicodeReader(in))), options);
      Node root = new Composer(parser, new Resolver(), options).getSingleNode();
      return new YamlValue(path, "the file", 1, root);
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark();
      String alias = String.valueOf(e.getMessage()).contains("alias") ? " Put * in quotes." : "";
      throw new BadInputException(
          "%s:%d: not valid YAML: %s.%s"
              .formatted(path, mark == null ? 1 : mark.getLine() + 1, e.getProblem(), alias),
          e);
    } catch (YAMLException e) {
      String cause =
          e.getCause() instanceof CharacterCodingException
              ? "it is not UTF-8. Save it as UTF-8"
              : e.getMessage();
      throw new BadInputException(path + ": cannot be read: " + cause + ".", e);
    }
  }

  /**
   * The fields of a mapping, whose keys may differ from the known ones in case, spaces or dashes.
   */
  public Map<String, YamlValue> fields(Collection<String> known) {
    Map<String, YamlValue> fields = entries(Spelling::normalized);
    fields.forEach(
        (key, value) -> {
          if (!known.contains(key)) {
            throw value.error(
                "unknown key \"%s\". %s".formatted(value.name, Spelling.hint(key, known)));
          }
        });
    return fields;
  }

  /** The entries of a mapping with keys of the user's choice. */
  public Map<String, YamlValue> entries() {
    return entries(UnaryOperator.identity());
  }

  private Map<String, YamlValue> entries(UnaryOperator<String> normalize) {
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    if (node == null) {
      return entries;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw error(name + " must hold lines of the form \"key: value\".");
    }
    for (NodeTuple tuple : mapping.getValue()) {
      int keyLine = lineOf(tuple.getKeyNode());
      String key = new YamlValue(file, "a key", keyLine, tuple.getKeyNode()).text();
      YamlValue value = new YamlValue(file, key, keyLine, tuple.getValueNode());
      YamlValue earlier = entries.put(normalize.apply(key), value);
      if (earlier != null) {
        throw value.error("%s is already set on line %d. Keep one.".formatted(key, earlier.line));
      }
    }
    return entries;
  }

  /** The items of a list. One value alone is a list of one, and no value an empty list. */
  public List<YamlValue> items() {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream()
          .map(item -> new YamlValue(file, name, lineOf(item), item))
          .toList();
    }
    if (node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().contains(",")) {
      throw error("%s has a comma. Write a list as [a, b], or one name in quotes.".formatted(name));
    }
    return node == null ? List.of() : List.of(this);
  }

  public String text() {
    if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue().strip();
    }
    throw error(name + " needs one value.");
  }

  /** The constant with this name, in any letter case. */
  public <E extends Enum<E>> E choice(List<E> choices) {
    List<String> names =
        choices.stream().map(choice -> Spelling.normalized(choice.name())).toList();
    int index = names.indexOf(Spelling.normalized(text()));
    if (index < 0) {
      throw error("unknown %s \"%s\". %s".formatted(name, text(), Spelling.hint(text(), names)));
    }
    return choices.get(index);
  }

  public double number(double least, double most) {
    String text = text();
    if (!NUMBER.matcher(text).matches()) {
      throw error(
          "%s must be a number, not \"%s\". Write digits and a decimal point, and nothing else."
              .formatted(name, text));
    }
    double value = Double.parseDouble(text);
    if (value < least || value > most) {
      throw error(
          "%s must be from %s to %s, not %s."
              .formatted(name, Quantity.plain(least), Quantity.plain(most), text));
    }
    return value;
  }

  public int wholeNumber(int least, int most) {
    if (THOUSANDS.matcher(text()).matches()) {
      throw error("%s is \"%s\". Write a whole number, with no separator.".formatted(name, text()));
    }
    double value = number(least, most);
    if (value != Math.rint(value)) {
      throw error("%s must be a whole number, not %s.".formatted(name, text()));
    }
    return (int) value;
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  public boolean isText() {
    return node instanceof ScalarNode;
  }

  /** Its file and line. */
  public String where() {
    return file + ":" + line;
  }

  public BadInputException error(String message) {
    return new BadInputException(where() + ": " + message);
  }

  /** Text pasted from a web page has no-break spaces, which YAML takes for letters. */
  private static Reader plainSpaces(Reader source) {
    return new FilterReader(source) {
      @Override
      public int read(char[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        for (int i = offset; i < offset + count; i++) {
          target[i] = target[i] == '\u00a0' ? ' ' : target[i];
        }
        return count;
      }
    };
  }

  private static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }
}
