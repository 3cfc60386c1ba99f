//! Writing the files that users keep.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes beside the file and renames, so that it is either old or new whenever this process is killed.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a terminal cannot be replaced, and a read-only file must not be.
    if old.as_ref().is_some_and(|it| !it.is_file() || it.permissions().readonly()) {
        return fs::write(path, bytes);
    }
    // A link stays a link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Unlike a plain temporary file, this has the permissions that any new file gets.
    let mut new = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
    new.write_all(bytes.as_ref())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn the_old_file_is_never_written_to_and_its_links_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, plain] = ["file", "link", "plain"].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        save(&file, "old").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&file), mode(&plain));

        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        let (mut opened_before, mut seen) = (fs::File::open(&file).unwrap(), String::new());
        save(&link, "new").unwrap();
        opened_before.read_to_string(&mut seen).unwrap();
        assert_eq!((&*seen, &*fs::read_to_string(&file).unwrap()), ("old", "new"));
        assert_eq!((link.is_symlink(), mode(&file), fs::read_dir(folder.path()).unwrap().count()), (true, 0o640, 3));
    }
}
