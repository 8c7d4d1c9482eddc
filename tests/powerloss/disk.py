"""A disk that promises no more than POSIX does, rebuilt from a recording.

A file's bytes are safe once the file was synced, and its name once its folder was. Of the rest, a
power cut keeps any choice of sectors and of changes to names, whatever their order. A sector is
written whole or not at all, and a rename is atomic.
"""

from pathlib import Path

SECTOR_BYTES = 512


class _File:
    def __init__(self, content=b""):
        self.safe, self.pending = bytearray(content), []

    def write(self, offset, data):
        end = offset + len(data)
        while offset < end:
            size = SECTOR_BYTES - offset % SECTOR_BYTES
            self.pending.append((offset, data[:size]))
            offset, data = offset + size, data[size:]

    def after(self, changes):
        """A change with no data is a truncation."""
        content = bytearray(self.safe) if changes else self.safe
        for offset, data in changes:
            content += bytes(max(offset - len(content), 0))
            if data is None:
                del content[offset:]
            else:
                content[offset : offset + len(data)] = data
        return content


class _Folder:
    def __init__(self):
        self.safe, self.pending = {}, []

    def after(self, changes):
        """A change gives some names a file or folder, or None."""
        names = dict(self.safe)
        for change in changes:
            names |= change
        return {name: node for name, node in names.items() if node is not None}


class Disk:
    def __init__(self, root):
        """It starts as `root` is now, with everything safe."""
        self._root_path, self._by_inode = root, {}
        self._root = self._load(root)
        self._syncs = 0

    def apply(self, record):
        kind, inode, offset, data = record
        if kind in ("create", "mkdir"):
            folder, name = self._place(data)
            self._by_inode[inode] = _File() if kind == "create" else _Folder()
            folder.pending.append({name: self._by_inode[inode]})
        elif kind == "unlink":
            folder, name = self._place(data)
            folder.pending.append({name: None})
        elif kind == "rename":
            (folder, old), (same_folder, new) = map(self._place, data.split(b"\n"))
            assert folder is same_folder, "a rename between folders is not modelled"
            folder.pending.append({old: None, new: folder.after(folder.pending)[old]})
        elif kind == "write":
            self._by_inode[inode].write(offset, data)
        elif kind == "truncate":
            self._by_inode[inode].pending.append((offset, None))
        else:
            assert kind == "sync"
            node = self._by_inode[inode]
            self._syncs += bool(node.pending)
            node.safe, node.pending = node.after(node.pending), []

    def cut(self, keeps):
        """What is left if `keeps()` decides on each unsynced change: a key, and the contents.

        Equal keys mean equal contents. A folder's content is None.
        """
        key, contents = [self._syncs], {}

        def visit(node, path):
            kept = [index for index in range(len(node.pending)) if keeps()]
            key.append((path, *kept))
            content = node.after([node.pending[index] for index in kept])
            contents[path] = None if isinstance(node, _Folder) else content
            for name, child in content.items() if isinstance(node, _Folder) else ():
                visit(child, path / name)

        visit(self._root, Path())
        return hash(tuple(key)), contents

    def _load(self, path):
        node = _Folder() if path.is_dir() else _File(path.read_bytes())
        if path.is_dir():
            node.safe = {child.name: self._load(child) for child in path.iterdir()}
        self._by_inode[path.stat().st_ino] = node
        return node

    def _place(self, written):
        *parents, name = Path(written.decode()).relative_to(self._root_path).parts
        folder = self._root
        for parent in parents:
            folder = folder.after(folder.pending)[parent]
        return folder, name


def write_image(contents, root):
    for path, content in contents.items():
        if content is None:
            (root / path).mkdir()
        else:
            (root / path).write_bytes(content)
