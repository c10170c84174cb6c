"""The notebook that redoes Map."""

from core.embeddings import tsne
from core.i18n import _, translate

from ..frame.notebook import Cell, Notebook, textbook_cell
from . import sources
from .notebook_data import array_file, vectors_cell
from .number_rows import WRITTEN, compared_rows
from .settings import Settings
from .state import State
from .word_map import WordMap, word_map

NEAREST = """
word = {word!r}
U = unit_rows(W)
cosines = cos_add(U, [row[word]], [])
nearest = best_rows(cosines, barred=[row[word]])
results = {{"words": len(words), "word": word}}
if nearest:
    results |= {{"nearest": words[nearest[0]], "nearest_cosine": cosines[nearest[0]]}}
[(words[i], round(float(cosines[i]), 2)) for i in nearest]
"""
NUMBERS = """
shown = {shown!r}
numbers = W[[row[word] for word in shown], :{count}]
results["first_number"] = numbers[0, 0]
figure = go.Figure(go.Heatmap(z=numbers, texttemplate="%{{z:.2f}}", colorscale="RdBu_r", zmid=0))
names = [escape(word) for word in shown]
figure.update_yaxes(tickvals=list(range(len(shown))), ticktext=names, autorange="reversed")
figure.show()
"""
CHOSEN = """
chosen = {chosen!r}
added = {added!r}
drawn = chosen + added
X = U[[row[word] for word in drawn]]  # (drawn words, dimensions)
"""
PCA = """
from sklearn.decomposition import PCA

pca = PCA(min({axes}, len(chosen), X.shape[1]), svd_solver="full").fit(X[: len(chosen)])
points = np.pad(pca.transform(X), [(0, 0), (0, {axes} - pca.n_components_)])
results["variance_kept"] = np.nansum(pca.explained_variance_ratio_)
"""
AXIS = """
from sklearn.decomposition import PCA

start, end = U[row[{start!r}]], U[row[{end!r}]]
across = (end - start) / np.linalg.norm(end - start)
rest = X - np.outer(X @ across, across)
up = PCA(1, svd_solver="full").fit(rest[: len(chosen)]).transform(rest)[:, 0]
points = np.column_stack([(X - (start + end) / 2) @ across, up])
results["variance_kept"] = points[: len(chosen)].var(axis=0).sum() / (X[: len(chosen)].var(axis=0).sum() or 1)
"""
TSNE = """
points = np.array({points!r})

# To lay the words out afresh:
# from sklearn.manifold import TSNE
# points = TSNE({axes}, perplexity={perplexity}).fit_transform(X)
"""
EVERY_WORD = """
points = np.load("places.npy")
drawn = words[: len(points)]

# To lay the words out afresh, which takes minutes:
# from sklearn.manifold import TSNE
# points = TSNE(perplexity={perplexity}).fit_transform(U[: len(drawn)])
"""
PICTURE = """
groups, legend = {groups}, {legend!r}
names = np.array([escape(word) for word in drawn], dtype=object)
figure = go.Figure()
for group, (name, colour) in enumerate(legend):
    inside = groups == group
    place = dict(zip("xyz", points[inside].T))
    marker = dict(color=colour, size={size})
    figure.add_trace(go.{trace}(**place, text=names[inside], name=escape(name), mode={mode!r}, marker=marker))
figure.update_traces(textposition="top center")
figure.update_yaxes(scaleanchor="x")
results["drawn"] = len(drawn)
figure.show()
"""
RANKS = """
distances = np.linalg.norm(points - points[drawn.index(word)], axis=1)
near_dots = [drawn[i] for i in np.argsort(distances, kind="stable") if drawn[i] != word][:{count}]
others = np.delete(cosines, row[word])
ranks = {{dot: 1 + int((others > cosines[row[dot]]).sum()) for dot in near_dots}}
results["worst_dot"] = max(ranks, key=ranks.get)
ranks
"""
EXERCISES = (
    _("Choose a word with two meanings. Which of them do its nearest words have?"),
    _("Rank words by the distance between rows of `W`, not by cosine. Which neighbours change, and why?"),
)


def notebook(settings: Settings, state: State) -> Notebook:
    source, row = sources.source(settings, state), sources.focus_row(settings, state)
    space = sources.load(source)
    vectors, files = vectors_cell(space)
    nearest = "from html import escape\n" + NEAREST.format(word=space.words[row])
    cells = [vectors, textbook_cell("word_vectors"), Cell(_("A word's nearest words, by cosine."), nearest)]
    if settings.picture == "numbers":
        near, far = compared_rows(source, row)
        code = NUMBERS.format(shown=[space.words[each] for each in (row, *near, *far)], count=WRITTEN)
        cells.append(
            Cell(_("The first numbers of that word, of its nearest words, and of two others."), code)
        )
        return Notebook(_("A word is a list of numbers"), cells, EXERCISES, files)

    chart = word_map(settings, state)
    if not chart.plan.base:
        files |= {
            "places.npy": array_file(chart.flat.points),
            "groups.npy": array_file(chart.colouring.groups),
        }
    cells += [*_places(chart), Cell(_("The map, in the page's colours."), _picture(chart))]
    if chart.near_dots:
        about = _("The dots nearest to the word on the map, each with its rank in the full space.")
        cells.append(Cell(about, RANKS.format(count=len(chart.near_dots))))
    return Notebook(_("A map of words"), cells, EXERCISES, files)


def _places(chart: WordMap) -> list[Cell]:
    plan, words = chart.plan, chart.words
    loaded = _("t-SNE gives another map after the slightest change, so these are the page's own places.")
    if not plan.base:
        return [Cell(loaded, EVERY_WORD.format(perplexity=tsne.PERPLEXITY))]
    chosen = CHOSEN.format(chosen=words[: len(plan.base)], added=words[len(plan.base) :])
    if plan.method == "tsne":
        perplexity = min(tsne.PERPLEXITY, len(words) / 4)
        flat = Cell(
            loaded, TSNE.format(points=chart.flat.points.tolist(), axes=plan.axes, perplexity=perplexity)
        )
    elif plan.method == "axis":
        start, end = (sources.load(plan.source).words[row] for row in plan.ends)
        about = _("One axis runs from a word to another, and PCA finds the most spread across it.")
        flat = Cell(about, AXIS.format(start=start, end=end))
    else:
        flat = Cell(_("PCA finds the directions of the most spread."), PCA.format(axes=plan.axes))
    if plan.method != "tsne" and chart.flat.stretch != 1:
        flat = Cell(flat.about, f"{flat.code}points[:, 0] *= {chart.flat.stretch}  # to fill a wide screen")
    return [Cell(_("The words on the map. The chosen ones decide its axes."), chosen), flat]


def _picture(chart: WordMap) -> str:
    legend = [(str(translate(name)), colour) for name, colour in chart.colouring.legend]
    if not chart.plan.base:
        return PICTURE.format(
            groups='np.load("groups.npy")', legend=legend, size=3, trace="Scattergl", mode="markers"
        )
    groups, trace = (
        f"np.array({chart.colouring.groups.tolist()})",
        "Scatter3d" if chart.plan.axes == 3 else "Scatter",
    )
    return PICTURE.format(groups=groups, legend=legend, size=8, trace=trace, mode="markers+text")
