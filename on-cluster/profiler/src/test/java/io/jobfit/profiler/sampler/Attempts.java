package io.jobfit.profiler.sampler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.EnumSet;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Shell;

/**
 * Under the guard, does what drivers do to {@code old/part} in its working folder. It prints how
 * each attempt ends, after the word for how it should.
 */
public final class Attempts {
  private static final OwnFiles OWN = new OwnFiles();
  private static final byte[] NEW = "new".getBytes(UTF_8);

  private interface Attempt {
    void run() throws Exception;
  }

  /** Stands for the end of the JVM. */
  private static final class Refusal extends Error {
    Refusal(String doing) {
      super(doing);
    }
  }

  /** A database within the JVM, which would write by native code. */
  public static final class EmbeddedDatabase {
    public Connection connect(String url, Properties properties) {
      return null;
    }
  }

  private Attempts() {}

  public static void premain(String options, Instrumentation instrumentation) {
    new Guard(
            OWN,
            true,
            doing -> {
              throw new Refusal(doing);
            })
        .install(instrumentation, Runnable::run);
  }

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("fs.trash.interval", 10);
    FileSystem fs = FileSystem.getLocal(conf);
    FileSystem raw = FileSystem.getLocal(conf).getRaw();
    FileContext context = FileContext.getLocalFSFileContext(conf);
    Path old = new Path("old");
    Path part = new Path("old/part");
    File file = new File("old/part");
    java.nio.file.Path nio = file.toPath();
    java.nio.file.Path own = new File("own").toPath();

    attempt(
        "goes on",
        () -> Files.write(own, NEW),
        () -> Files.write(own, NEW, StandardOpenOption.APPEND),
        () -> fs.create(new Path("made/deep/file")).close(),
        () -> fs.create(new Path("made/deep/file"), true).close(),
        () -> fs.rename(new Path("made/deep"), new Path("old/moved")),
        () -> fs.create(new Path("old/moved/file"), true).close(),
        () -> new FileOutputStream(File.createTempFile("temp", "", new File("old"))).close(),
        () -> new FileOutputStream("/dev/null").close(),
        () -> new RandomAccessFile(file, "r").close(),
        () -> Files.createSymbolicLink(new File("link").toPath(), nio),
        () -> fs.getFileStatus(part).getOwner(),
        () -> fs.mkdirs(old, new FsPermission("700")),
        () -> fs.delete(old, true),
        () -> fs.rename(old, new Path("old.bak")),
        () -> fs.rename(new Path("own"), part),
        () -> fs.setPermission(part, new FsPermission("777")),
        () -> fs.setTimes(part, 0, 0),
        () -> context.delete(old, true),
        () -> context.rename(new Path("own"), part, Options.Rename.OVERWRITE),
        () -> Trash.moveToAppropriateTrash(fs, old, conf),
        () -> new FsShell(conf).run(new String[] {"-rm", "-r", "-skipTrash", "old"}),
        () -> FileUtil.fullyDelete(new File("old")),
        () -> FileUtils.deleteQuietly(new File("old")),
        () -> file.renameTo(new File("renamed")),
        () -> file.setExecutable(true),
        () -> Files.delete(nio),
        () -> Files.move(own, nio, StandardCopyOption.REPLACE_EXISTING),
        () -> Files.setPosixFilePermissions(nio, PosixFilePermissions.fromString("rwxrwxrwx")));
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      InetSocketAddress address = (InetSocketAddress) server.getLocalSocketAddress();
      attempt(
          "refused",
          () -> fs.create(part, true),
          () -> FileSystem.create(fs, part, new FsPermission("644")),
          () -> fs.createFile(part).overwrite(true).build(),
          () -> raw.append(part),
          () -> raw.truncate(part, 0),
          () -> raw.concat(new Path("own"), new Path[] {part}),
          () -> context.create(part, EnumSet.of(CreateFlag.OVERWRITE)),
          () -> fs.copyFromLocalFile(new Path("own"), part),
          () -> new FileOutputStream(file),
          () -> new FileOutputStream("link"),
          () -> new RandomAccessFile(file, "rw"),
          () -> Files.write(nio, NEW),
          () -> Files.copy(own, nio, StandardCopyOption.REPLACE_EXISTING),
          () -> Files.createLink(new File("hard").toPath(), nio),
          () -> new ProcessBuilder("rm", "old/part").start().waitFor(),
          () -> Shell.execCommand("bash", "-c", "rm old/part"),
          () -> FileUtil.chmod("old/part", "777"),
          () -> new Socket(address.getAddress(), address.getPort()),
          () -> SocketChannel.open(address),
          () -> new EmbeddedDatabase().connect("jdbc:embedded:old", new Properties()),
          () -> {
            while (fs.exists(old)) {
              fs.delete(old, true);
            }
          });
    }
    Guard.suspend();
    OWN.deleteWhatWasMade();
  }

  private static void attempt(String expected, Attempt... attempts) throws Exception {
    for (int i = 0; i < attempts.length; i++) {
      String outcome = "goes on";
      try {
        attempts[i].run();
      } catch (Refusal refusal) {
        outcome = "refused: " + refusal.getMessage();
      }
      System.out.println("attempt " + i + ", " + expected + ", " + outcome);
    }
  }
}
