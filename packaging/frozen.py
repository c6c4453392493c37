"""Where the bundle starts. It has no `python`, so this program also stands in for it in Quire's own children."""

import os
import runpy
import sys


def main() -> int:
    _keep_libraries_private()
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # Windows gives none to a program without a console
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115

    match sys.argv[1:]:
        case ["-P", "-m", module] if module.startswith("agent."):
            return _run(module, [])
        case ["-I", "-S", script, *arguments] if script.endswith("warden.py"):
            return _run("agent.tools.mcp.warden", arguments)

    from desktop import launch

    return launch.main()


def _run(module: str, arguments: list[str]) -> int:
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)
    return 0


def _keep_libraries_private() -> None:
    """Undo what PyInstaller sets, or Docker, a browser or an MCP server would load the bundle's libraries."""
    for name in [it for it in os.environ if it.startswith("_PYI_")]:
        del os.environ[name]  # our own children then set their paths up afresh
    if sys.platform == "linux":  # this process's loader has read it already
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
    elif sys.platform == "win32":
        import ctypes

        os.add_dll_directory(sys.prefix)  # unlike the directory that it replaces, this one is not inherited
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        os.environ["PATH"] = os.pathsep.join(it for it in os.get_exec_path() if it != sys.prefix)


if __name__ == "__main__":
    sys.exit(main())
