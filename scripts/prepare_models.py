"""Train the six-character model, and count the words in the text of each bundled character model.

CHALKLAB_DATA=… python -m scripts.prepare_models
"""

import json
from dataclasses import replace

from core.rnn.alphabet import count_words
from core.rnn.storage import HELICOPTER, MODELS, WORD_COUNTS, save_model
from core.rnn.training import train_rnn

from .train_models import RECIPES

if __name__ == "__main__":
    # Eight hidden units, so that every number fits on the screen.
    model = train_rnn(HELICOPTER, cell="rnn", hidden=8, steps=120, rate=3.0)
    model = replace(model, prefix=HELICOPTER[:3], credit=HELICOPTER)
    (MODELS / "helicopter.safetensors").write_bytes(save_model(model))

    texts = {name: recipe.text() for name, recipe in RECIPES.items()} | {"helicopter": HELICOPTER}
    counts = {name: count_words(text) for name, text in texts.items()}
    WORD_COUNTS.write_text(json.dumps(counts, indent=2) + "\n")
