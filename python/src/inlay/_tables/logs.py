"""Table logs: a Spark streaming sink's is honoured, and the others are refused."""

import json
import os
import posixpath
import re
from urllib.parse import unquote, urlsplit

from pyarrow.fs import FileInfo, FileSelector, FileSystem, FileType, LocalFileSystem

from inlay._errors import TableError

_SINK_LOG = "_spark_metadata"
_ICEBERG_FILE = re.compile(
    r"(v\d+|\d+-.+|[0-9a-f-]{36})(\.gz)?\.metadata\.json(\.gz)?|version-hint\.text|snap-\d+.*\.avro"
)
_REFUSED = {"_delta_log": "a Delta", ".hoodie": "a Hudi", "metadata": "an Iceberg"}
_BATCH = re.compile(r"(\d{1,18})(\.compact)?")


class TableLogs:
    def __init__(self, filesystem: FileSystem) -> None:
        self._filesystem = filesystem
        self._places: dict[str, tuple[str, str] | None] = {}
        self._committed: dict[str, set[str]] = {}

    def over(self, folder: str) -> tuple[str, str] | None:
        """The sink at or above a folder, and the way down from it. Any other log is an error."""
        if folder not in self._places:
            self._places[folder] = self._find(folder)
        return self._places[folder]

    def is_live(self, file: str) -> bool:
        folder, name = posixpath.split(file)
        place = self.over(folder)
        return place is None or place[1] + name in self._committed[place[0]]

    def require_committed_files(self, folder: str) -> None:
        root, prefix = self.over(folder) or ("", "")
        for sink, files in self._committed.items():
            for file in sorted(files):
                if (sink != root or file.startswith(prefix)) and not self._exists(sink, file):
                    raise TableError(
                        f"{sink}/{file} is missing, but the log of the streaming sink lists it"
                    )

    def _find(self, folder: str) -> tuple[str, str] | None:
        real = os.path.realpath(folder) if isinstance(self._filesystem, LocalFileSystem) else folder
        if real != folder:
            if place := self.over(real):
                return place
        else:
            for log, title in _REFUSED.items():
                if self._has_log(folder, log):
                    raise TableError(f"{folder} is {title} table: read it through its own engine")
            if self._has_log(folder, _SINK_LOG):
                self._committed[folder] = self._replay(folder)
                return folder, ""
        parent, name = posixpath.split(folder)
        above = self.over(parent) if parent not in (folder, "") else None
        return above and (above[0], f"{above[1]}{name}/")

    def _has_log(self, folder: str, name: str) -> bool:
        log = posixpath.join(folder, name)
        try:
            return self._filesystem.get_file_info(log).type == FileType.Directory and (
                name != "metadata"
                or any(_ICEBERG_FILE.fullmatch(file.base_name) for file in self._children(log))
            )
        except OSError as error:
            # The search goes up to the top, through folders that belong to others.
            if isinstance(error, PermissionError) or "ACCESS_DENIED" in str(error):
                return False
            raise

    def _replay(self, sink: str) -> set[str]:
        batches: dict[int, str] = {}
        first = 0
        for file in self._children(f"{sink}/{_SINK_LOG}"):
            if name := _BATCH.fullmatch(file.base_name):
                batches.setdefault(int(name[1]), file.path)
                if name[2]:
                    batches[int(name[1])] = file.path
                    first = max(first, int(name[1]))
        paths: set[str] = set()
        for number in range(first, max(batches, default=-1) + 1):
            if number not in batches:
                raise TableError(f"{sink}: the streaming sink's log lacks batch {number}")
            with self._filesystem.open_input_file(batches[number]) as batch:
                version, *lines = batch.read().splitlines() or [b""]
            if version != b"v1":
                raise TableError(f"{batches[number]}: expected v1 of a streaming sink's log")
            try:
                for entry in map(json.loads, filter(None, lines)):
                    path = unquote(urlsplit(entry["path"]).path)
                    (paths.discard if entry.get("action") == "delete" else paths.add)(path)
            except (ValueError, KeyError, TypeError) as error:
                raise TableError(f"{batches[number]}: this batch of the log is damaged") from error
        return {self._below(sink, path) for path in paths}

    def _below(self, sink: str, path: str) -> str:
        """The log's paths are absolute, and the folder may have moved since."""
        names = path.strip("/").split("/")
        ends = ["/".join(names[start:]) for start in range(len(names))]
        return next((end for end in ends if self._exists(sink, end)), None) or "/".join(
            [name for name in names[:-1] if "=" in name] + names[-1:]
        )

    def _exists(self, folder: str, path: str) -> bool:
        return bool(self._filesystem.get_file_info(f"{folder}/{path}").type == FileType.File)

    def _children(self, folder: str) -> list[FileInfo]:
        return list(self._filesystem.get_file_info(FileSelector(folder)))
