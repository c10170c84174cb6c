"""Write the RNN's default training text: names that the bundled model makes up.

CHALKLAB_DATA=… python -m scripts.make_up_names
"""

import os
from pathlib import Path

from core.rnn.samples import NAMES
from core.rnn.storage import bundled_model

COUNT = 10_000

if __name__ == "__main__":
    # The names that the model learned from are left out, so the text holds none of that data.
    real = set((Path(os.environ["CHALKLAB_DATA"]) / "text" / "names.txt").read_text().split())
    written = bundled_model("names").generate("", 260_000, temperature=0.8).split()[:-1]
    names = [name for name in dict.fromkeys(written) if name not in real and 3 <= len(name) <= 10]
    assert len(names) >= COUNT
    NAMES.write_text(
        "".join(name.capitalize() + "\n" for name in names[:COUNT]), encoding="utf-8", newline="\n"
    )
