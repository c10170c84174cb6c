"""Lay out the whole map of each bundled table: python -m scripts.draw_maps [language …]"""

import sys

import numpy as np

from core.embeddings import atlas
from core.embeddings.projection import pca
from core.embeddings.tsne import tsne_round, tsne_start
from core.embeddings.vectors import bundled_vectors
from core.i18n import LANGUAGES

EXAGGERATIONS = (12, 1.5, 1)  # a middle round leaves gaps between the regions


def draw(language: str) -> None:
    vectors = bundled_vectors(language)
    unit = vectors.unit(slice(atlas.MOST_WORDS))
    places = tsne_start(unit)
    for exaggeration in EXAGGERATIONS:
        places = tsne_round(unit, places, exaggeration)
    file = atlas.prepared_file(vectors)
    file.parent.mkdir(exist_ok=True)
    np.save(file, atlas.on_grid(pca(places).project(places)))  # turned to lie flat, as a screen does
    print(language, file.name)


if __name__ == "__main__":
    for language in sys.argv[1:] or LANGUAGES:
        draw(language)
