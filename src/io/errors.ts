/** A failure that the caller can put right. The message names the file, the cause and the way out. */
export class GigamindError extends Error {
  override readonly name = "GigamindError";
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EBUSY: "it is in use by another program",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EFBIG: "the file is larger than this system allows",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EPERM: "the operation is not permitted",
  EROFS: "the file system is read-only",
};

/** The `code` of a Node system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** The cause of a failure in plain words, without the system call and absolute path that Node adds. */
export function describeError(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message;
  return SYSTEM_CAUSES[errorCode(error) ?? ""] ?? (typeof message === "string" ? message : String(error));
}
