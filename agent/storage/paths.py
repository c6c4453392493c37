"""Where Quire keeps things."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs


class Paths(NamedTuple):
    settings: Path
    history: Path
    files: Path
    cache: Path
    models: Path
    profiles: Path
    lessons: Path
    work: Path
    libraries: Path
    mcp: Path
    tools: Path
    skills: Path
    assistants: Path

    @property
    def written_in(self) -> set[Path]:
        """The folders in which a killed process may have left something half written."""
        parents = (self.settings.parent, self.history.parent, self.lessons.parent)
        return {*parents, self.files, self.cache, self.work, self.libraries}

    @staticmethod
    def find(home: str | Path | None = None) -> "Paths":
        """All in `home` or `QUIRE_HOME` if either is given; otherwise where the system wants them."""
        if home := home or os.environ.get("QUIRE_HOME"):
            config = data = Path(home).expanduser().absolute()
            cache = data / "cache"
        else:
            folders = platformdirs.PlatformDirs("Quire", appauthor=False)
            config, data, cache = folders.user_config_path, folders.user_data_path, folders.user_cache_path
        return Paths(
            settings=config / "settings.json",
            history=data / "history.db",
            files=data / "files",
            cache=cache / "documents",
            models=data / "models",
            profiles=config / "profiles.toml",
            lessons=cache / "lessons.json",
            work=data / "work",
            libraries=data / "libraries",
            mcp=config / "mcp.json",
            tools=config / "tools",
            skills=config / "skills",
            assistants=config / "assistants.json",
        )
