package io.jobfit.spark.reader;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;

/** Compresses as Spark and its history server do. */
final class Packed {
  private Packed() {}

  /** Flushes now and then, as Spark does after each stage. */
  static byte[] with(String codec, byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        codec.equals("gz")
            ? new GZIPOutputStream(bytes, true)
            : CompressionCodec$.MODULE$
                .createCodec(new SparkConf(false), codec)
                .compressedContinuousOutputStream(bytes)) {
      for (int at = 0; at < plain.length; at += 3000) {
        out.write(plain, at, Math.min(3000, plain.length - at));
        out.flush();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] zip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
