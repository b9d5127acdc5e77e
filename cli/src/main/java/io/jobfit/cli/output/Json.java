package io.jobfit.cli.output;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a JSON object, in order. */
public final class Json {
  @JsonValue private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public Json with(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  /** The fields so far, as a table of one row. */
  public Rows asRow() {
    return new Rows(fields.keySet().toArray(String[]::new)).add(fields.values().toArray());
  }

  /** Prints what Jackson can. Enums, times and paths become their text, and NaN becomes null. */
  public static void print(Object value, PrintWriter out) {
    SimpleModule types =
        new SimpleModule()
            .addSerializer(Double.class, new FiniteOrNull())
            .addSerializer(Instant.class, ToStringSerializer.instance)
            .addSerializer(Path.class, ToStringSerializer.instance);
    try {
      new ObjectMapper()
          .registerModule(types)
          .writer(new Layout())
          .with(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
          .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .writeValue(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.println();
  }

  private static final class FiniteOrNull extends JsonSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator json, SerializerProvider unused)
        throws IOException {
      json.writeNumber(Double.isFinite(value) ? value.toString() : null);
    }
  }

  /** Jackson's layout, without its space before each colon. */
  private static final class Layout extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1L;

    @Override
    public Layout createInstance() {
      return new Layout();
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }
  }
}
