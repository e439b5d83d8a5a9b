"""Imports run one way."""

import ast
import re
import subprocess
import sys

LABS_EXTRA = {"matplotlib", "pandas", "openpyxl", "charset_normalizer"}


def imports(folder):
    """The packages outside the standard library that each file imports, anywhere in it."""
    found = {}
    for file in folder.rglob("*.py"):
        names = set()
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
        packages = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
        found[file.relative_to(folder).as_posix()] = packages - {folder.name}
    assert found
    return found


def test_the_library_needs_only_numpy(root):
    # scikit-learn is imported only inside the hooks that scikit-learn itself calls.
    assert set().union(*imports(root / "pycode/whichclass").values()) <= {
        "numpy",
        "sklearn",
        *LABS_EXTRA,
    }
    code = "import sys, whichclass as wc; wc.KNN(1).fit({'a': [1, 2]}, [0, 1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "scipy", *LABS_EXTRA} & set(loaded)


def test_the_kernel_knows_neither_the_browser_nor_the_site(root):
    used = set().union(*imports(root / "pycode/whichclass_kernel").values())
    assert not used & {"js", "pyodide", "whichclass_site"}


def test_only_the_plugin_imports_mkdocs(root):
    by_file = imports(root / "pycode/whichclass_site")
    assert [file for file, packages in by_file.items() if "mkdocs" in packages] == ["plugin.py"]


def test_only_the_worker_touches_pyodide(root):
    web = root / "overrides/web"
    users = {
        file.relative_to(web).as_posix()
        for file in web.rglob("*.ts")
        if re.search(r'from "(pyodide|[./a-z]*/interpreter)"', file.read_text())
    }
    assert users == {
        "runtime/interpreter.ts",
        "runtime/snapshot.ts",
        "runtime/worker.ts",
        "runtime/working-folder.ts",
        "build/run.ts",
        "build/trace.ts",
    }
