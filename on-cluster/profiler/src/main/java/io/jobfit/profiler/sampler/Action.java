package io.jobfit.profiler.sampler;

import org.jspecify.annotations.Nullable;

/** The kinds of call by which a JVM changes the world, and the methods of each kind. */
enum Action {
  DELETE,
  RENAME,
  /** Changes a file's permissions, owner, times or the like. */
  ALTER,
  MAKE_FOLDER,
  WRITE,
  /** Writes or only reads, as its flags say. */
  OPEN,
  /** Makes an empty file, unless there is one. */
  MAKE_FILE,
  /** Makes a file whose name is known only when the call returns. */
  MAKE_TEMPORARY_FILE,
  /** Deletes, renames or alters a file that the arguments do not name in full. */
  CHANGE_UNNAMED,
  START_PROCESS,
  CONNECT,
  OPEN_DATABASE,
  CALL_HADOOP_SERVER;

  /** The JDK's classes that every such call passes through. */
  static final String[] JDK_CLASSES = {
    "java.io.File",
    "java.io.FileOutputStream",
    "java.io.RandomAccessFile",
    "sun.nio.fs.UnixNativeDispatcher",
    "sun.nio.fs.UnixFileAttributeViews$Basic",
    "java.lang.ProcessImpl",
    "java.net.Socket",
    "sun.nio.ch.Net"
  };

  /** Whether what such a call goes on to do, in the layers below, is judged with it. */
  boolean coversInnerCalls() {
    return compareTo(CHANGE_UNNAMED) < 0;
  }

  /** For a method of a {@code FileSystem} or {@code AbstractFileSystem} that takes a path first. */
  static @Nullable Action ofFileSystem(String method) {
    switch (method) {
      case "delete":
        return DELETE;
      case "rename":
      case "renameInternal":
        return RENAME;
      case "mkdir":
      case "mkdirs":
      case "primitiveMkdir":
        return MAKE_FOLDER;
      case "append":
      case "concat":
      case "create":
      case "createBulkDelete":
      case "createInternal":
      case "createMultipartUploader":
      case "createNonRecursive":
      case "createSymlink":
      case "primitiveCreate":
      case "truncate":
        return WRITE;
      default:
        return method.matches(
                "(set|unset|modify|remove)(Permission|Owner|Times|Replication|XAttr|.*Acl.*|.*Policy)"
                    + "|(delete|rename)Snapshot")
            ? ALTER
            : null;
    }
  }

  /** For a method of any other class, which is named as in a class file. */
  static @Nullable Action of(String type, String method, String descriptor) {
    switch (type) {
      case "java/io/File":
        return ofFile(method, descriptor);
      case "java/io/FileOutputStream":
        return method.equals("open") ? WRITE : null;
      case "java/io/RandomAccessFile":
        return method.equals("open") ? OPEN : null;
      case "sun/nio/fs/UnixNativeDispatcher":
        return ofSystemCall(method);
      case "sun/nio/fs/UnixFileAttributeViews$Basic":
        return method.equals("setTimes") ? CHANGE_UNNAMED : null;
      case "java/lang/ProcessImpl":
        return method.equals("start") ? START_PROCESS : null;
      case "org/apache/hadoop/ipc/ProtobufRpcEngine$Invoker":
      case "org/apache/hadoop/ipc/ProtobufRpcEngine2$Invoker":
        return method.equals("invoke") ? CALL_HADOOP_SERVER : null;
      default:
        if (!method.equals("connect")) {
          return null;
        }
        if (descriptor.equals("(Ljava/lang/String;Ljava/util/Properties;)Ljava/sql/Connection;")) {
          return OPEN_DATABASE;
        }
        // Netty, under whatever package it is shaded to, has native sockets of its own.
        return type.matches("java/net/Socket|sun/nio/ch/Net|.*/channel/unix/Socket")
            ? CONNECT
            : null;
    }
  }

  private static @Nullable Action ofFile(String method, String descriptor) {
    switch (method) {
      case "delete":
        return DELETE;
      case "renameTo":
        return RENAME;
      case "mkdir":
        return MAKE_FOLDER;
      case "createNewFile":
        return MAKE_FILE;
      case "createTempFile":
        return MAKE_TEMPORARY_FILE;
      default:
        return method.startsWith("set") && descriptor.endsWith("Z") ? ALTER : null;
    }
  }

  private static @Nullable Action ofSystemCall(String method) {
    switch (method) {
      case "unlink":
      case "rmdir":
        return DELETE;
      case "rename":
        return RENAME;
      case "chmod":
      case "chown":
      case "lchown":
        return ALTER;
      case "mkdir":
        return MAKE_FOLDER;
      case "link":
      case "symlink":
        return WRITE;
      case "open":
      case "openat":
        return OPEN;
      case "unlinkat":
      case "renameat":
        return CHANGE_UNNAMED;
      default:
        return null;
    }
  }
}
