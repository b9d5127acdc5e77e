package io.jobfit.store;

import io.jobfit.core.BadInputException;
import io.jobfit.store.fs.HadoopPaths;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * Who may read what jobfit writes, whatever the umask. Only the owner may ever write. A file is
 * made for its owner alone and then opened up, so nobody else can open it in between.
 *
 * <p>Local files go by {@code java.nio}: without its native library, Hadoop makes a file by the
 * umask and then starts a {@code chmod}.
 *
 * @param group a group that may read too, or null
 */
public record Access(@Nullable String group, boolean everyone) implements Serializable {
  public static final Access OWNER = new Access(null, false);
  public static final Access EVERYONE = new Access(null, true);

  private static final String OWN_FILE = "rw-------";
  private static final String OWN_FOLDER = "rwx------";

  /** Refuses a group that this machine does not know. */
  public void checkLocally() throws IOException {
    if (group != null) {
      localGroup();
    }
  }

  /** Makes a file in a folder that exists. A local one must be new. */
  public FSDataOutputStream create(FileSystem files, Path file) throws IOException {
    if (HadoopPaths.isLocal(file)) {
      grant(Files.createFile(local(file), attribute(OWN_FILE)));
      return new FSDataOutputStream(
          new BufferedOutputStream(Files.newOutputStream(local(file))), null);
    }
    FSDataOutputStream out =
        files
            .createFile(file)
            .recursive()
            .overwrite(true)
            .permission(FsPermission.valueOf("-" + OWN_FILE))
            .build();
    grant(files, file, false);
    return out;
  }

  /**
   * Makes a folder and those above it. Any that exist stay as they are. An object store needs none.
   */
  public void makeFolders(FileSystem files, Path folder) throws IOException {
    if (HadoopPaths.isLocal(folder)) {
      makeFolders(local(folder));
    } else if (!HadoopPaths.isObjectStore(folder) && !folder.isRoot() && !files.exists(folder)) {
      makeFolders(files, folder.getParent());
      if (!files.mkdirs(folder, FsPermission.valueOf("d" + OWN_FOLDER))) {
        throw new IOException("Could not create " + folder);
      }
      grant(files, folder, true);
    }
  }

  /** The same for a local folder. */
  public void makeFolders(java.nio.file.Path folder) throws IOException {
    java.nio.file.Path parent = folder.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      makeFolders(parent);
      grant(Files.createDirectories(folder, attribute(OWN_FOLDER)));
    }
  }

  public void grant(FileSystem files, Path path, boolean isFolder) throws IOException {
    if (HadoopPaths.isLocal(path)) {
      grant(local(path));
      return;
    }
    if (group != null) {
      try {
        files.setOwner(path, null, group);
      } catch (AccessControlException e) {
        throw notAMember(path, e);
      }
    }
    files.setPermission(path, FsPermission.valueOf("-" + mode(isFolder)));
  }

  /** The same for a local file or folder. */
  public void grant(java.nio.file.Path path) throws IOException {
    if (group != null) {
      try {
        Files.setAttribute(path, "posix:group", localGroup());
      } catch (FileSystemException e) {
        throw notAMember(path, e);
      }
    }
    Files.setPosixFilePermissions(
        path, PosixFilePermissions.fromString(mode(Files.isDirectory(path))));
  }

  private String mode(boolean isFolder) {
    String read = isFolder ? "r-x" : "r--";
    return (isFolder ? "rwx" : "rw-")
        + (everyone || group != null ? read : "---")
        + (everyone ? read : "---");
  }

  private GroupPrincipal localGroup() throws IOException {
    try {
      return FileSystems.getDefault()
          .getUserPrincipalLookupService()
          .lookupPrincipalByGroupName(group);
    } catch (UserPrincipalNotFoundException e) {
      throw new BadInputException("--share-with: this machine has no group " + group + ".", e);
    }
  }

  private BadInputException notAMember(Object path, IOException cause) {
    return new BadInputException(
        "--share-with: cannot give %s to the group %s. Name one that you are a member of."
            .formatted(path, group),
        cause);
  }

  private static FileAttribute<?> attribute(String mode) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
  }

  private static java.nio.file.Path local(Path qualified) {
    return HadoopPaths.local(qualified).toPath();
  }
}
