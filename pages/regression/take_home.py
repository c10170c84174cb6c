"""The regression lab's notebook."""

from dataclasses import asdict

from ..common.notebook import Cell, keywords
from . import controls as c
from . import experiment


def cells() -> list[Cell]:
    data = experiment.dataset()
    target, features = experiment.columns(data)
    run = experiment.batch_run()
    return [
        _data_cell(data),
        Cell(
            r"The normal equation, $\theta = (X^\top X)^{-1} X^\top y$.",
            "from chalklab.core.regression.solve import fit\n\n"
            f"exact = fit(frame, {target!r}, {features!r}, {keywords(**experiment.model_options())})\n"
            "dict(zip(exact.names, exact.theta.tolist())), exact.r2",
        ),
        Cell(
            r"Gradient descent, $\theta \leftarrow \theta - \alpha \nabla J(\theta)$. "
            r"Try a rate above the limit.",
            "import numpy as np\nfrom chalklab.core.regression.bowl import Bowl\n\n"
            f"bowl = Bowl(exact, standardise={c.STANDARDISE.value})\n"
            f"rate = {run.rate!r}\n"
            "theta = np.zeros(len(exact.names))\n"
            f"for step in range({run.steps}):\n"
            "    theta = theta - rate * bowl.gradient(theta)\n\n"
            "walked = bowl.original_units(theta)\n"
            'print("largest stable rate:", bowl.largest_stable_rate)\n'
            "dict(zip(exact.names, walked.tolist()))",
        ),
    ]


def _data_cell(data: experiment.Dataset) -> Cell:
    if data.upload is not None:
        pasted = data.upload.is_pasted
        content = (
            f"{data.upload.content.decode('utf-8-sig')!r}.encode('utf-8-sig')"
            if pasted
            else f"Path({data.name!r}).read_bytes()"
        )
        arguments = ", ".join(filter(None, ["content", repr(data.name), keywords(**asdict(data.options))]))
        return Cell(
            "Your table." + " Put its file beside this notebook." * (not pasted),
            "from pathlib import Path\nfrom chalklab.core.tables import read_table\n\n"
            f"content = {content}\nframe = read_table({arguments}).frame\nframe.head()",
        )
    if data.truth is not None:
        made = f"frame, truth = datasets.generate(datasets.Recipe({keywords(**asdict(experiment.recipe()))}))"
    elif c.SOURCE.value == "diabetes":
        made = "frame = datasets.diabetes()"
    else:
        made = (
            "import pandas as pd\n"
            "from numpy import nan\n\n"
            f"frame = pd.DataFrame({data.frame.to_dict('list')!r})"
        )
    return Cell("The data.", f"from chalklab.core.regression import datasets\n\n{made}\nframe.head()")
