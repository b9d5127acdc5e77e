package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import org.openjdk.btrace.core.annotations.BTrace;
import org.openjdk.btrace.core.annotations.Kind;
import org.openjdk.btrace.core.annotations.Location;
import org.openjdk.btrace.core.annotations.OnMethod;
import org.openjdk.btrace.core.annotations.Return;
import org.openjdk.btrace.core.annotations.Where;

/** Codecs and the local disk. What the bytes are is told by the phase that the thread is in. */
@BTrace(trusted = true)
public final class StreamProbes {
  private static final String COMPRESSING = "/.*io.compress.(Block)?CompressorStream/";
  private static final String UNCOMPRESSING = "/.*io.compress.(Block)?DecompressorStream/";
  private static final String COMPRESSOR = "org.apache.hadoop.io.compress.Compressor";
  private static final String DECOMPRESSOR = "org.apache.hadoop.io.compress.Decompressor";
  private static final String BZIP2_OUT =
      "org.apache.hadoop.io.compress.BZip2Codec$BZip2CompressionOutputStream";
  private static final String BZIP2_IN =
      "org.apache.hadoop.io.compress.BZip2Codec$BZip2CompressionInputStream";
  private static final String DISK_IN =
      "org.apache.hadoop.fs.RawLocalFileSystem$LocalFSFileInputStream";
  private static final String DISK_OUT =
      "org.apache.hadoop.fs.RawLocalFileSystem$LocalFSFileOutputStream";

  private StreamProbes() {}

  @OnMethod(clazz = COMPRESSING, method = "write")
  public static void feed(byte[] bytes, int offset, int length) {
    Recording.timeline().countCompressed(length);
  }

  @OnMethod(
      clazz = COMPRESSING,
      method = "compress",
      location = @Location(value = Kind.CALL, clazz = COMPRESSOR, method = "compress"))
  public static void compress() {
    Recording.timeline().raise(Timeline.COMPRESSING);
  }

  @OnMethod(
      clazz = COMPRESSING,
      method = "compress",
      location =
          @Location(
              value = Kind.CALL,
              clazz = COMPRESSOR,
              method = "compress",
              where = Where.AFTER))
  public static void compressed() {
    Recording.timeline().lower(Timeline.COMPRESSING);
  }

  @OnMethod(
      clazz = UNCOMPRESSING,
      method = "decompress",
      location = @Location(value = Kind.CALL, clazz = DECOMPRESSOR, method = "decompress"))
  public static void uncompress() {
    Recording.timeline().raise(Timeline.UNCOMPRESSING);
  }

  @OnMethod(
      clazz = UNCOMPRESSING,
      method = "decompress",
      location =
          @Location(
              value = Kind.CALL,
              clazz = DECOMPRESSOR,
              method = "decompress",
              where = Where.AFTER))
  public static void uncompressed() {
    Recording.timeline().lower(Timeline.UNCOMPRESSING);
  }

  @OnMethod(clazz = UNCOMPRESSING, method = "decompress", location = @Location(Kind.RETURN))
  public static void gave(@Return int length) {
    Recording.timeline().countUncompressed(length);
  }

  @OnMethod(clazz = BZIP2_OUT, method = "write")
  public static void feedBzip2(byte[] bytes, int offset, int length) {
    Recording.timeline().countCompressed(length);
  }

  @OnMethod(clazz = BZIP2_OUT, method = "write")
  public static void feedBzip2Byte(int value) {
    Recording.timeline().countCompressed(1);
  }

  /** Hadoop's own bzip2 has no compressor apart from its stream. */
  @OnMethod(clazz = BZIP2_OUT, method = "/write|finish/")
  public static void compressBzip2() {
    Recording.timeline().raise(Timeline.COMPRESSING);
  }

  @OnMethod(clazz = BZIP2_OUT, method = "/write|finish/", location = @Location(Kind.RETURN))
  public static void compressedBzip2() {
    Recording.timeline().lower(Timeline.COMPRESSING);
  }

  @OnMethod(clazz = BZIP2_IN, method = "read")
  public static void uncompressBzip2() {
    Recording.timeline().raise(Timeline.UNCOMPRESSING);
  }

  @OnMethod(clazz = BZIP2_IN, method = "read", location = @Location(Kind.RETURN))
  public static void uncompressedBzip2(byte[] bytes, int offset, int most, @Return int length) {
    Recording.timeline().lower(Timeline.UNCOMPRESSING);
    Recording.timeline().countUncompressed(length);
  }

  @OnMethod(clazz = DISK_IN, method = "read")
  public static void readDisk() {
    Recording.timeline().enterIfSorting(Probe.LOCAL_READ_NANOS);
  }

  @OnMethod(clazz = DISK_IN, method = "read", location = @Location(Kind.RETURN))
  public static void diskRead() {
    Recording.timeline().leave(Probe.LOCAL_READ_NANOS);
  }

  @OnMethod(clazz = DISK_OUT, method = "write")
  public static void writeDisk() {
    Recording.timeline().enterIfSorting(Probe.LOCAL_WRITE_NANOS);
  }

  @OnMethod(clazz = DISK_OUT, method = "write", location = @Location(Kind.RETURN))
  public static void diskWritten() {
    Recording.timeline().leave(Probe.LOCAL_WRITE_NANOS);
  }
}
