package io.jobfit.profilestore;

import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.store.Keys;
import io.jobfit.store.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** The {@code models} table: every version of every model. It is small, so the driver reads it. */
public record ModelTable(Connection connection) {
  /** By kind, name and version. */
  public List<TrainedModel> all() throws IOException {
    List<TrainedModel> models = new ArrayList<>();
    try (Table table = connection.getTable(Schema.MODELS.table());
        ResultScanner rows = table.getScanner(new Scan())) {
      for (Result row : rows) {
        models.add(MapReduceCodecs.MODEL.decode(row.value()));
      }
    }
    return models;
  }

  public void save(TrainedModel model) throws IOException {
    try (Table table = connection.getTable(Schema.MODELS.table())) {
      table.put(Schema.put(row(model), MapReduceCodecs.MODEL.encode(model)));
    }
  }

  /** Keeps so many of each model's newest versions, and the one in use. Returns how many went. */
  public long keepNewest(int versions) throws IOException {
    long deleted = 0;
    List<TrainedModel> all = all();
    try (Table table = connection.getTable(Schema.MODELS.table())) {
      for (TrainedModel model : all) {
        long newer =
            all.stream()
                .filter(
                    other ->
                        other.kind().equals(model.kind())
                            && other.name().equals(model.name())
                            && other.version() > model.version())
                .count();
        if (newer >= versions
            && !TrainedModel.inUse(all, model.kind(), model.name()).equals(Optional.of(model))) {
          table.delete(new Delete(row(model)));
          deleted++;
        }
      }
    }
    return deleted;
  }

  private static byte[] row(TrainedModel model) {
    return Bytes.add(Keys.texts(model.kind(), model.name()), Bytes.toBytes(model.version()));
  }
}
