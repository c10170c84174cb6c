"""word2vec: skip-gram and CBOW with negative sampling (Mikolov et al. 2013).

Each of V words has two vectors of d numbers: a row of W for when it is an input, and a row of C
for when it is to be guessed. W is the embedding layer, and is what we keep. Words are numbers.
"""

from collections.abc import Iterator

import numpy as np

Example = tuple[list[int], int]  # the input words, and the word to guess


def examples(sentence: list[int], centre: int, window: int, method: str) -> list[Example]:
    """Skip-gram guesses each neighbour from the centre word. CBOW guesses it from them all."""
    word = sentence[centre]
    context = sentence[max(0, centre - window) : centre] + sentence[centre + 1 : centre + 1 + window]
    if method == "skipgram":
        return [([word], neighbour) for neighbour in context]
    return [(context, word)] if context else []


def draw_noise(counts: np.ndarray, target: int, k: int, random: np.random.Generator) -> list[int]:
    """k words other than the target, each drawn with a chance in proportion to count^¾."""
    weights = counts**0.75  # (V,)
    weights[target] = 0
    return random.choice(len(counts), k, p=weights / weights.sum()).tolist()


def sigmoid(z: np.ndarray) -> np.ndarray:
    """σ(z) = 1 / (1 + e⁻ᶻ), written so that it cannot overflow."""
    return 0.5 + 0.5 * np.tanh(z / 2)


def forward(
    W: np.ndarray, C: np.ndarray, inputs: list[int], outputs: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """h = the mean of W[inputs], and z = C[outputs] h: two lookups and one product.

    outputs[0] is the true word and the other k are noise. σ(z) is the chance that the model
    gives each of them of being the true one.
    """
    h = W[inputs].mean(axis=0)  # (d,); skip-gram has one input, so h is that word's row
    z = C[outputs] @ h  # (1 + k, d) @ (d,) = (1 + k,)
    return h, z


def losses(z: np.ndarray) -> np.ndarray:
    """loss = −ln σ(z₀) − Σⱼ ln σ(−zⱼ), term by term. Note that −ln σ(z) = ln(1 + e⁻ᶻ)."""
    signed = np.concatenate([z[:1], -z[1:]])  # (1 + k,)
    return np.logaddexp(0, -signed)  # (1 + k,)


def gradients(
    W: np.ndarray, C: np.ndarray, inputs: list[int], outputs: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """∂loss/∂z = σ(z) − y, where y is 1 for the true word and 0 for noise. Then the chain rule."""
    h, z = forward(W, C, inputs, outputs)
    dz = sigmoid(z)  # (1 + k,)
    dz[0] -= 1
    dh = dz @ C[outputs]  # (1 + k,) @ (1 + k, d) = (d,)
    d_input = dh / len(inputs)  # (d,), for each input's row of W: they share the mean
    d_outputs = np.outer(dz, h)  # (1 + k, d), for the outputs' rows of C
    return d_input, d_outputs


def step(W: np.ndarray, C: np.ndarray, inputs: list[int], outputs: list[int], rate: float) -> None:
    """θ ← θ − α ∂loss/∂θ, in place. The true word is pulled along h, and noise is pushed back."""
    d_input, d_outputs = gradients(W, C, inputs, outputs)
    np.subtract.at(W, inputs, rate * d_input)  # unlike -=, this counts a repeated word twice
    np.subtract.at(C, outputs, rate * d_outputs)


def epoch(
    sentences: list[list[int]], window: int, method: str, k: int, random: np.random.Generator
) -> Iterator[tuple[int, int, list[int], list[int]]]:
    """Slide the window over the text once. Gives the line, the centre, the inputs and the outputs."""
    counts = np.bincount(np.concatenate(sentences))  # (V,)
    for line, sentence in enumerate(sentences):
        for centre in range(len(sentence)):
            for inputs, target in examples(sentence, centre, window, method):
                yield line, centre, inputs, [target, *draw_noise(counts, target, k, random)]


def train(
    W: np.ndarray,
    C: np.ndarray,
    sentences: list[list[int]],
    window: int,
    method: str,
    k: int,
    rate: float,
    random: np.random.Generator,
) -> float:
    """One epoch of stochastic gradient descent, in place. Gives the mean loss."""
    seen = []
    for _, _, inputs, outputs in epoch(sentences, window, method, k, random):
        _, z = forward(W, C, inputs, outputs)
        seen.append(losses(z).sum())
        step(W, C, inputs, outputs, rate)
    return float(np.mean(seen))
