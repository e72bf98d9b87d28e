# Builds dist/genre-desktop/, which runs with no Python:
#     uv run --group bundle pyinstaller --noconfirm packaging/genre-desktop.spec
import re
import shutil
import sys
from pathlib import Path

NAME = "genre-desktop"
HERE = Path(SPECPATH)
PROJECT = HERE.parent
ICON = PROJECT / "resources/icons/app.svg"


def inside(*patterns):
    return [path.relative_to(PROJECT) for pattern in patterns for path in PROJECT.glob(pattern)]


# Pages are imported by name, which PyInstaller cannot follow.
modules = [
    ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    for path in inside("ui/**/*.py", "genre_desktop/**/*.py")
]
data = [
    (str(PROJECT / path), str(path.parent))
    for path in inside("resources/**/*.*", "docs/*.md", "genre_desktop/**/*.lark")
    if path.suffix not in (".py", ".pyc", ".po")
]
unused_modules = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Sql", "Test", "Designer")),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "tkinter", "setuptools", "ssl"),
    *("babel", "hypothesis", "mypy", "pytest"),
]
unused_files = re.compile(
    r"Qt6?(Network|Qml|Quick|VirtualKeyboard|Pdf|Egl[fF][sS])"
    r"|plugins.(tls|networkinformation|egldeviceintegrations|generic)"
    r"|libq(vnc|eglfs|linuxfb|minimal|vkkhrdisplay|gtk3)|opengl32sw"
    r"|lib(gtk|gdk|atk|atspi|cairo|pango|epoxy|pixman)"
    r"|translations.qt(?!base_(sv|nn|da))"
)

analysis = Analysis(
    [str(PROJECT / "main.py")],
    pathex=[str(PROJECT)],
    hiddenimports=modules,
    datas=data,
    excludes=unused_modules,
)


def trimmed(entries):
    return [entry for entry in entries if not unused_files.search(entry[0])]


def rendered_icon():
    from PySide6.QtGui import QImageReader
    from PySide6.QtCore import QSize

    path = Path(workpath) / ("app.ico" if sys.platform == "win32" else "app.icns")
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        raise SystemExit(f"Cannot write {path}")
    return str(path)


icon = None if sys.platform == "linux" else rendered_icon()
program = EXE(
    PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=NAME, console=False, icon=icon
)
folder = COLLECT(program, trimmed(analysis.binaries), trimmed(analysis.datas), name=NAME)

if sys.platform == "darwin":
    BUNDLE(folder, name="Genre Desktop.app", icon=icon)
elif sys.platform == "linux":
    shutil.copy(HERE / f"{NAME}.desktop", Path(DISTPATH) / NAME)
    shutil.copy(ICON, Path(DISTPATH) / NAME / f"{NAME}.svg")
