package io.jobfit.store;

import io.jobfit.core.learn.TrainedModel;
import io.jobfit.store.codec.Codecs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** The {@code models} table: every version of every model. It is small, so the driver reads it. */
public final class ModelTable {
  private final Connection connection;

  ModelTable(Connection connection) {
    this.connection = connection;
  }

  /** By kind, name and version. */
  public List<TrainedModel> all() throws IOException {
    List<TrainedModel> models = new ArrayList<>();
    try (Table table = connection.getTable(Schema.MODELS.table());
        ResultScanner rows = table.getScanner(new Scan())) {
      for (Result row : rows) {
        models.add(Codecs.MODEL.decode(row.value()));
      }
    }
    return models;
  }

  public void save(TrainedModel model) throws IOException {
    byte[] row = Bytes.add(Keys.texts(model.kind(), model.name()), Bytes.toBytes(model.version()));
    try (Table table = connection.getTable(Schema.MODELS.table())) {
      table.put(new Put(row).addColumn(Schema.DATA, Schema.VALUE, Codecs.MODEL.encode(model)));
    }
  }
}
