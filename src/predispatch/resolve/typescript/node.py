"""The functions and values that Node's small, settled modules export. Types and classes are not listed."""

from predispatch.core.text import words

_FILES = (
    "access appendFile chmod chown copyFile cp glob lchmod lchown link lstat lutimes mkdir mkdtemp mkdtempDisposable "
    "open opendir readFile readdir readlink realpath rename rm rmdir stat statfs symlink truncate unlink utimes "
    "writeFile"
)
_DESCRIPTORS = "close exists fchmod fchown fdatasync fstat fsync ftruncate futimes read readv write writev"
EXPORTS = {
    "os": words(
        "arch availableParallelism constants cpus devNull endianness freemem getPriority homedir hostname loadavg "
        "machine networkInterfaces platform release setPriority tmpdir totalmem type uptime userInfo version"
    ),
    "path": words(
        "basename delimiter dirname extname format isAbsolute join matchesGlob normalize parse posix relative resolve "
        "sep toNamespacedPath win32"
    ),
    "url": words(
        "domainToASCII domainToUnicode fileURLToPath fileURLToPathBuffer format parse pathToFileURL resolve "
        "resolveObject urlToHttpOptions"
    ),
    "child_process": words("exec execFile execFileSync execSync fork spawn spawnSync"),
    "fs/promises": words(f"{_FILES} constants watch"),
    "fs": words("constants createReadStream createWriteStream openAsBlob promises unwatchFile watch watchFile")
    | {name + ending for name in words(f"{_FILES} {_DESCRIPTORS}") for ending in ("", "Sync")},
}


def lacks(module: str, name: str) -> bool:
    listed = EXPORTS.get(module.removeprefix("node:"))
    return listed is not None and name[:1].islower() and name not in listed and name != "default"
