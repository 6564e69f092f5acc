# PyInstaller's recipe for the exe. Run it with:  python tools/build_exe.py
import sys
from pathlib import Path

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))
from course.support.student_modules import NOT_IN_EXE
from tools import bundle

has_course = "--game-only" not in sys.argv
work = Path(workpath)
(work / "tetris.ico").write_bytes(bundle.icon_file())
(work / "version.txt").write_text(bundle.version_file())

data_files = {**bundle.GAME_FILES, **(bundle.COURSE_FILES if has_course else {})}
found = Analysis(
    [str(root / "tetris.py")],
    datas=[(str(root / folder / files), folder) for folder, files in data_files.items()],
    hiddenimports=bundle.standard_modules() + bundle.course_modules() if has_course else [],
    excludes=NOT_IN_EXE,
)
# These hooks would import multiprocessing and more at every start, and `tetris run` needs neither.
scripts = [entry for entry in found.scripts if entry[0] not in ("pyi_rth_multiprocessing", "pyi_rth_pkgutil")]
files = [entry for entry in found.binaries + found.datas if bundle.is_needed(entry[0])]
bundle.check_c_runtime([name for name, _, _ in files])
licences = bundle.licences([Path(source) for _, source, _ in files], has_course)
(work / "LICENSES.txt").write_text(licences, encoding="utf-8")
made = [work / "LICENSES.txt", bundle.write_guide(work)] if has_course else [work / "LICENSES.txt"]
files += [(path.name, str(path), "DATA") for path in made]

style = {"name": "tetris", "upx": False, "strip": sys.platform == "linux"}
if sys.platform == "win32":
    style.update(console=False, icon=str(work / "tetris.ico"), version=str(work / "version.txt"))

options = [("hash_seed=0", None, "OPTION")]  # a student's set has the same order in every run

if "--folder" in sys.argv:
    starter = EXE(PYZ(found.pure), scripts, options, exclude_binaries=True, **style)
    COLLECT(starter, files, name="tetris-folder", upx=False, strip=style["strip"])
else:
    EXE(PYZ(found.pure), scripts, options, files, **style)
