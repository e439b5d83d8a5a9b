"""The baseline: pages that start Pyodide as its makers ship it, in a worker, at once."""

import json
import shutil

from whichclass_site.runtime.wheels import fetch_runtime_wheels

LOAD = "import pandas as pd\ngym = pd.read_csv('gym.csv')\ngym.head().to_html()\n"
DRAW = "import io, matplotlib.pyplot as plt\ndef show(): plt.savefig(io.BytesIO()); plt.close()\n"
SKLEARN_LAB = """
from sklearn import metrics, model_selection, neighbors, pipeline, preprocessing
X, X_valid, y, y_valid = model_selection.train_test_split(
    gym[["Age", "Income", "Hours"]], gym.Enroll, stratify=gym.Enroll, train_size=0.6)
gym.plot.scatter("Hours", "Income", c="Enroll"); show()
knn = pipeline.make_pipeline(preprocessing.StandardScaler(), neighbors.KNeighborsClassifier())
grid = {"kneighborsclassifier__n_neighbors": range(1, 11)}
search = model_selection.GridSearchCV(knn, grid, cv=10).fit(X, y)
plt.plot(search.cv_results_["mean_test_score"]); show()
scores = search.predict_proba(X_valid)[:, 1]
metrics.confusion_matrix(y_valid, scores > 0.5), metrics.confusion_matrix(y_valid, scores > 0.3)
ranked = y_valid.to_numpy()[(-scores).argsort()]
plt.plot(ranked.cumsum() / ranked.sum()); show()
plt.bar(range(10), ranked.reshape(10, -1).mean(axis=1) / ranked.mean()); show()
metrics.RocCurveDisplay.from_predictions(y_valid, scores); show()
"""
CASES = {
    "numpy": (["numpy"], "import numpy as np\nnp.mean([1, 2])"),
    "pandas": (["pandas"], LOAD),
    "figure": (["pandas", "matplotlib"], LOAD + DRAW + "plt.plot(gym.Age[:10]); show()"),
    "sklearn": (["pandas", "matplotlib", "scikit-learn"], LOAD + DRAW + SKLEARN_LAB),
}
WORKER = """
import {{ loadPyodide }} from "./pyodide.mjs";
const data = fetch("gym.csv").then((response) => response.text());
const pyodide = await loadPyodide({{ packages: {packages}, env: {{ MPLBACKEND: "agg" }} }});
pyodide.FS.writeFile("gym.csv", await data);
pyodide.runPython({code});
postMessage("done");
"""
PAGE = """<!doctype html><script>
window.finished = new Promise((resolve, reject) => {{
  const worker = new Worker("{name}.mjs", {{ type: "module" }});
  worker.onmessage = () => resolve(performance.now());
  worker.onerror = (event) => reject(event.message);
}});
</script>"""


def write_stock_site(folder, pyodide, gym):
    shutil.copytree(pyodide, folder)
    for file in [gym, *fetch_runtime_wheels(pyodide)]:
        shutil.copy(file, folder)
    for name, (packages, code) in CASES.items():
        script = WORKER.format(packages=json.dumps(packages), code=json.dumps(code))
        (folder / f"{name}.mjs").write_text(script)
        (folder / f"{name}.html").write_text(PAGE.format(name=name))
