# A class server. docs/classroom.md says how to build and run it.
FROM python:3.13-slim

RUN useradd --create-home chalklab && install -d -m 700 -o chalklab /data /app
USER chalklab
WORKDIR /app
ENV CHALKLAB_HOME=/data CHALKLAB_CACHE=/data/cache PIP_NO_CACHE_DIR=1

# The packages come first, so that a change of the code does not install them again.
COPY --chown=chalklab run.py requirements.txt ./
RUN python run.py install && .venv/bin/python -c "import numba, torch"
COPY --chown=chalklab . .

VOLUME /data
EXPOSE 8501
ENTRYPOINT [".venv/bin/python", "launch.py", "--classroom", "--no-browser", "--port", "8501"]
