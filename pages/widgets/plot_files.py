"""Serves plotly.js and the plot component's own files, so that a page asks no other host for anything."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

FOLDER = Path(__file__).parent / "plot_web"
TYPES = {".js": "text/javascript", ".css": "text/css"}
OURS = {path.name: path.read_bytes() for path in sorted(FOLDER.iterdir()) if path.suffix in TYPES}
# The address changes with the files, so a browser may keep them for good.
EDITION = hashlib.sha256(b"".join([version("plotly").encode(), *OURS.values()])).hexdigest()[:12]
ADDRESS = f"_plot/{EDITION}/"


@cache
def _content(name: str, zipped: bool) -> bytes:
    content = OURS[name] if name in OURS else (files("plotly") / "package_data" / name).read_bytes()
    return gzip.compress(content, compresslevel=6) if zipped else content


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in OURS and name != "plotly.min.js":
        return Response(status_code=404)
    headers = {"Cache-Control": "private, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    zipped = "gzip" in request.headers.get("accept-encoding", "")
    if zipped:
        headers["Content-Encoding"] = "gzip"
    return Response(_content(name, zipped), headers=headers, media_type=TYPES[Path(name).suffix])


# Streamlit does not put its base path before an app's own routes.
ROUTES = [Route("/{base:path}_plot/{edition}/{name}", _serve)]
