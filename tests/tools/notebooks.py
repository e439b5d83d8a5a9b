"""Downloads notebooks as a student would, and runs them on this Python."""

from concurrent.futures import ThreadPoolExecutor

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient


def download(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download notebook").click()
    assert saved.value.suggested_filename.endswith(".ipynb")
    notebook = nbformat.read(saved.value.path(), as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook, version=4, version_minor=5)
    return notebook


def text_of(notebook, kind):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def run_all(notebook, folder):
    """What the cells print. Any error stops the run, as it does in Colab."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, timeout=300, force_raise_errors=True)
    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop
        thread.submit(client.execute, cwd=folder, cleanup_kc=True).result()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.output_type == "error"]
    return "".join(output.get("text", "") for output in outputs)
